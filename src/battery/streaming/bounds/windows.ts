// Judges a table that counts windows of fair digits, which may overlap. A cell's number is its window, with the
// earliest digit lowest. The newest digits are the symbol, and those before it the context.
import { range, sum } from '../../../math/numbers.ts';
import { logRisingRatio } from '../../../math/statistics.ts';
import { arrayAt, copyIn, kernel, reserveZeroed, withScratch } from '../kernel.ts';
import { plainest, type Sighting, strongest, type Table } from '../probe.ts';
import { listed, share, varying } from '../wording.ts';
import { logMean, PRIOR_WEIGHTS, sumEvidence, WORTH_A_LOOK, weightsAround } from './wealth.ts';

/** A random cube root of 1 has tails no heavier than a normal step of this variance, in any direction. */
export const CUBE_ROOT_VARIANCE = 0.5411;

export interface Windows {
  base: 2 | 3;
  /** How many values a symbol has. */
  symbols: number;
  /** What the digits stand for, in the plural, such as "the bits". */
  subject: string;
}

/**
 * Names the digits of a window that `number` has as not 0, such as "numbers 1 and 4 in a run of the bits". Where each
 * digit is a symbol, a run can start anywhere, so it starts at the first of them.
 */
function chosen(number: number, { base, symbols, subject }: Windows): string {
  const digits = [...number.toString(base)].reverse();
  const places = digits.flatMap((digit, place) => (digit === '0' ? [] : [place]));
  const start = symbols === base ? places[0] : 0;
  return `number${places.length > 1 ? 's' : ''} ${listed(places.map((place) => place - start + 1))} in a run of ${subject}`;
}

/** Every parity of some digits is a fair coin, whatever came before. This finds the one that is most one-sided. */
function strongestParity(counts: Uint32Array, total: number, windows: Windows): Sighting {
  const sums = copyIn(counts);
  const mask = kernel.strongestParity(sums, counts.length);
  const excess = arrayAt(Int32Array, sums, counts.length)[mask];
  const isOneDigit = (mask & (mask - 1)) === 0;
  return {
    evidence: sumEvidence(excess ** 2, total) - Math.log(counts.length - 1),
    finding: `${isOneDigit ? '' : 'the XOR of '}${chosen(mask, windows)} is 0 in ${share((total + excess) / 2, total, 1 / 2)}`,
  };
}

/** The same in base 3, where a sum of some digits, each times 1 or 2, leaves each remainder equally often. */
function strongestTernarySum(counts: Uint32Array, total: number, windows: Windows): Sighting {
  const parts = [copyIn(counts), reserveZeroed(counts.byteLength)];
  const multipliers = kernel.strongestTernarySum(parts[0], counts.length, parts[1]);
  const [a, b] = parts.map((part) => arrayAt(Int32Array, part, counts.length)[multipliers]);
  const commonest = (total - a - b) / 3 + Math.max(a, b, 0);
  return {
    // Doubling every multiplier gives the same length, so only half of the sums are tries.
    evidence: sumEvidence(a * a - a * b + b * b, CUBE_ROOT_VARIANCE * total, 2) - Math.log((counts.length - 1) / 2),
    finding: `a signed sum of ${chosen(multipliers, windows)} leaves one remainder in ${share(commonest, total, 1 / 3)}`,
  };
}

/** The table with the earliest digit of each window dropped. */
function shortened(counts: Table, base: number, into: Float64Array): Table {
  const cells = counts.length / base;
  for (let cell = 0, from = 0; cell < cells; cell++, from += base) {
    into[cell] = counts[from] + counts[from + 1] + (base === 3 ? counts[from + 2] : 0);
  }
  return into.subarray(0, cells);
}

export function chiSquare(counts: Table, total: number): number {
  const mean = total / counts.length;
  let squares = 0;
  for (let cell = 0; cell < counts.length; cell++) squares += (counts[cell] - mean) ** 2;
  return squares / mean;
}

/**
 * The wealth of a gambler who bets on each symbol by its count so far in the same context, plus `weight`. With a
 * negative weight the gambler bets against what has been seen, as if symbols were drawn from an urn and not put back.
 */
export function contextWealth(counts: Table, symbols: number, weight: number): number {
  const contexts = counts.length / symbols;
  let logWealth = 0;
  for (let context = 0; context < contexts; context++) {
    let seen = 0;
    for (let cell = context; cell < counts.length; cell += contexts) {
      if (weight < 0 && counts[cell] >= -weight) return -Infinity;
      logWealth += logRisingRatio(weight, counts[cell]);
      seen += counts[cell];
    }
    logWealth -= logRisingRatio(symbols * weight, seen);
  }
  return logWealth;
}

/** The weights that suit a table whose chi-square is 1 + `excess` times its due. */
export function weightsFor(counts: Table, excess: number): number[] {
  const ideal = sum(counts) / counts.length / Math.abs(excess);
  if (excess > 0) return weightsAround(ideal);
  // An urn must hold more of each symbol than was drawn.
  let most = 0;
  for (const count of counts) most = Math.max(most, count);
  return weightsAround(Math.max(ideal, most)).map((weight) => -weight);
}

/** For shortened tables, whose counts can outgrow 32 bits. */
let spare: Float64Array = new Float64Array(0);

/** Chi-square picks the length of window and the size of bet that look best. The bound rests only on the wealth. */
function unevenness(counts: Uint32Array, total: number, { base, symbols, subject }: Windows): Sighting | undefined {
  if (spare.length < counts.length / base) spare = new Float64Array(counts.length / base);
  const chiSquares = new Map([[1, 0]]);
  for (let table: Table = counts; table.length > 1; table = shortened(table, base, spare)) {
    chiSquares.set(table.length, chiSquare(table, total));
  }
  const lengths = [...chiSquares].slice(1).map(([cells, whole], dropped) => {
    const contexts = Math.max(1, cells / symbols);
    const excess = (whole - (chiSquares.get(contexts) ?? 0)) / (cells - contexts) - 1;
    return { dropped, contexts, excess, deviate: Math.abs(excess) * Math.sqrt((cells - contexts) / 2) };
  });
  const { dropped, contexts, excess, deviate } = lengths.reduce((a, b) => (b.deviate > a.deviate ? b : a));
  if (deviate < WORTH_A_LOOK) return undefined;

  const table = range(dropped).reduce<Table>((longer) => shortened(longer, base, spare), counts);
  const weights = weightsFor(table, excess);
  const wealths = weights.map((weight) => contextWealth(table, table.length / contexts, weight));
  return {
    evidence: logMean(wealths, 2 * PRIOR_WEIGHTS * lengths.length),
    finding: `the counts of runs of ${lengths.length - dropped} of ${subject} ${varying(1 + excess)}`,
  };
}

/** A flaw may lie in one relation between a few digits, or be spread thinly over the whole table. Both are sought. */
export function judgeWindows(counts: Uint32Array, windows: Windows): Sighting | undefined {
  const total = sum(counts);
  if (total === 0) return undefined;
  const relation = withScratch(() =>
    (windows.base === 2 ? strongestParity : strongestTernarySum)(counts, total, windows),
  );
  return plainest([relation, unevenness(counts, total, windows)]);
}

/** Judges tables of one size that lie end to end. */
export function judgeEach(counts: Uint32Array, tables: Windows[]): Sighting | undefined {
  const cells = counts.length / tables.length;
  return strongest(
    tables.map((windows, index) => judgeWindows(counts.subarray(index * cells, (index + 1) * cells), windows)),
  );
}
