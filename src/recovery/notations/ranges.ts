// Guesses the range that whole numbers were drawn from. A short list rarely holds either end, but programmers choose
// round ones.
import { bitLength, isPowerOfTwo } from '../../sources/classic/arithmetic.ts';

/** From `low` up to, and not including, `end`. */
export interface Range {
  low: bigint;
  end: bigint;
}

const LIKELY_RANGES = 12;
/** Ranges whose ends are together no odder than this are kept beside those, however loosely they fit. */
const PLAIN_ODDNESS = 7;
/** If one of these holds the values, it is tried first: a remainder by a larger number would fit them too. */
const WORD_ENDS: bigint[] = [15n, 31n, 32n, 63n, 64n].map((bits) => 1n << bits);
const LONG_SHOTS = 48;
/** A range is dropped if its values would stay within those seen with a chance below e^-9. */
const UNLIKELIEST_LOG = 9;

const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);

/** Roughly the bits that it takes to say why a programmer would choose this number. */
function oddness(value: bigint): number {
  if (magnitude(value) <= 1n) return 0;
  const digitBits = Math.log2(10) * String(magnitude(value)).replace(/0+$/, '').length;
  return isPowerOfTwo(magnitude(value)) ? Math.min(3, digitBits) : digitBits;
}

/** `value` rounded up to each power of ten, and to two powers of two. */
function roundNumbersFrom(value: bigint): bigint[] {
  const digits = String(magnitude(value)).length;
  const units = Array.from({ length: Math.min(digits, 20) + 1 }, (_, index) => 10n ** BigInt(digits - index));
  const decimal = units.map((unit) => (value > 0n ? (value + unit - 1n) / unit : value / unit) * unit);
  const power = 1n << BigInt(bitLength(magnitude(value - 1n)));
  const further = decimal.slice(1, 3).map((rounded, index) => rounded + units[index + 1]);
  return [value, ...decimal, ...further, ...(value > 0n ? [power, 2n * power] : [])];
}

/** How far beyond the values seen the range may reach, as a share of their span. */
export function slackShare(count: number, unlikeliestLog: number = UNLIKELIEST_LOG): number {
  return Math.expm1(unlikeliestLog / (count - 1));
}

/** The likeliest first. `longShots` are those just beyond the largest value, with nothing else to recommend them. */
export function guessRanges(least: bigint, most: bigint, count: number): { likely: Range[]; longShots: Range[] } {
  const span = most - least + 1n;
  const longest = span + BigInt(Math.floor(Number(span) * slackShare(count)));
  const isPlausible = ({ low, end }: Range): boolean => low <= least && end > most && end - low <= longest;
  const lows = new Set([0n, 1n, ...roundNumbersFrom(-least).map((low) => -low)]);
  // A round bound may be included or not, and is often written as one less: 999999.
  const ends = new Set(
    roundNumbersFrom(most)
      .concat(most + 1n)
      .flatMap((end) => [end, end + 1n, end - 1n]),
  );
  const cost = ({ low, end }: Range): number =>
    count * Math.log2(Number(end - low) / Number(span)) +
    oddness(low) +
    Math.min(oddness(end), oddness(end - low), oddness(end - 1n) + 3, oddness(end + 1n) + 3) +
    Number(low === 1n) / 2;
  const isWord = ({ low, end }: Range): boolean => low === 0n && WORD_ENDS.includes(end);
  const isPlain = ({ low, end }: Range): boolean =>
    low === 1n ? 2 * oddness(end - 1n) <= PLAIN_ODDNESS : oddness(low) + oddness(end) <= PLAIN_ODDNESS;
  const likely = [...lows]
    .flatMap((low) => [...ends].map((end) => ({ low, end })))
    .filter(isPlausible)
    .map((range) => ({ range, cost: cost(range) }))
    .sort((a, b) => a.cost - b.cost)
    .filter(({ range, cost }, index, [best]) => isPlain(range) || (index < LIKELY_RANGES && cost < best.cost + 12))
    .map(({ range }) => range)
    .sort((a, b) => Number(isWord(b)) - Number(isWord(a)));
  // They are worth a try only if there are few enough that the true one is probably among them.
  const steps = Array.from({ length: span < 2 * LONG_SHOTS * count ? LONG_SHOTS : 0 }, (_, index) => BigInt(index));
  const nearLows = least - 1n <= longest - span ? [0n, 1n] : steps.slice(0, 8).map((step) => least - step);
  const longShots = steps
    .flatMap((step) => nearLows.map((low) => ({ low, end: most + 1n + step })))
    .filter((range) => isPlausible(range) && !likely.some(({ low, end }) => low === range.low && end === range.end));
  return { likely, longShots: longShots.slice(0, LONG_SHOTS) };
}
