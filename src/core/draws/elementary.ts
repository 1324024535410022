// The logarithm and the exponential function, by basic arithmetic alone. Those of `Math` differ between engines in
// their last bits, and one seed must give the same draws everywhere.

const bits: DataView = new DataView(new ArrayBuffer(8));
const EXPONENT_BIAS = 1023;
/** ln 2 in two parts. The first has few bits, so its multiples are exact. */
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;

/** `atanhSeries` is exact to the last bit up to this ratio. */
export const LARGEST_SERIES_RATIO = 0.17;

/** (atanh(r) - r) / r^3 = 1/3 + r^2/5 + ..., from the square of r. */
export function atanhSeries(square: number): number {
  let sum = (1 / 21) * square + 1 / 19;
  sum = ((sum * square + 1 / 17) * square + 1 / 15) * square + 1 / 13;
  sum = ((sum * square + 1 / 11) * square + 1 / 9) * square + 1 / 7;
  return (sum * square + 1 / 5) * square + 1 / 3;
}

const powersOfTwo: Float64Array = new Float64Array(2 * EXPONENT_BIAS + 1);
for (let exponent = 0, power = 1; exponent <= EXPONENT_BIAS; exponent++, power *= 2) {
  powersOfTwo[EXPONENT_BIAS + exponent] = power;
  powersOfTwo[EXPONENT_BIAS - exponent] = 1 / power;
}

const powerOfTwo = (exponent: number): number => powersOfTwo[EXPONENT_BIAS + exponent];

/** ln(x) + exponent ln 2, for an `x` from 2^-1000 to 2^1000. */
function scaledLog(x: number, exponent: number): number {
  bits.setFloat64(0, x, true);
  const ownExponent = (bits.getInt32(4, true) >> 20) - EXPONENT_BIAS;
  const fromOne = x * powerOfTwo(-ownExponent);
  // Into [1/sqrt 2, sqrt 2). A branch here would be mispredicted half of the time.
  const halvings = +(fromOne >= Math.SQRT2);
  const nearOne = fromOne * (1 - 0.5 * halvings);
  const ratio = (nearOne - 1) / (nearOne + 1);
  const square = ratio * ratio;
  return 2 * ratio * (atanhSeries(square) * square + 1) + (exponent + ownExponent + halvings) * Math.LN2;
}

/** For a positive, finite `x`. */
export function log(x: number): number {
  if (x < 2 ** -1000) return scaledLog(x * 2 ** 100, -100);
  return x > 2 ** 1000 ? scaledLog(x * 2 ** -100, 100) : scaledLog(x, 0);
}

export function exp(x: number): number {
  if (x < -746) return 0;
  if (x > 710) return Number.POSITIVE_INFINITY;
  const doublings = Math.floor(x * Math.LOG2E + 0.5);
  const rest = x - doublings * LN2_HIGH - doublings * LN2_LOW;
  // Taylor's series to the 13th power, in three parts that the processor works on at once.
  const low = 1 / 2 + rest * (1 / 6 + rest * (1 / 24 + rest * (1 / 120)));
  const middle = 1 / 720 + rest * (1 / 5040 + rest * (1 / 40_320 + rest * (1 / 362_880)));
  const high = 1 / 3_628_800 + rest * (1 / 39_916_800 + rest * (1 / 479_001_600 + rest * (1 / 6_227_020_800)));
  const square = rest * rest;
  const fourth = square * square;
  const nearOne = 1 + (rest + square * (low + fourth * (middle + fourth * high)));
  // In two steps, since the whole power of two may lie outside the range of a double.
  const half = doublings >> 1;
  return nearOne * powerOfTwo(half) * powerOfTwo(doublings - half);
}
