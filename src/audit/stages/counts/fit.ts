// How well a histogram fits equally likely values, by tails that hold at any number of samples. Pearson's chi-square
// does not, once cells are sparse or the tail is far.
import { sum } from '../../../math/numbers.ts';
import { binomialTwoSidedTail } from '../../../math/statistics.ts';
import { type Look, mostExtreme } from '../../check.ts';
import { counted, figure, rounded } from '../../wording.ts';
import type { Histogram } from './histograms.ts';

/** Sums over the splits that lie at one depth or above it. */
interface Splits {
  count: number;
  squares: number;
  /** What a perfect source gives for `squares`, on average. */
  expectedSquares: number;
}

/** The exact binomial tail of the cell that is furthest from its share. */
function furthestCell({ counts, valuesBelow, describe }: Histogram): Look {
  const total = sum(counts);
  const chanceOf = (cell: number): number => (valuesBelow(cell + 1) - valuesBelow(cell)) / valuesBelow(counts.length);
  const deviates = counts.map((count, cell) => (count - total * chanceOf(cell)) / Math.sqrt(chanceOf(cell)));
  const looks = [Math.max, Math.min].map((pick) => {
    const cell = deviates.indexOf(deviates.reduce((kept, deviate) => pick(kept, deviate)));
    const expected = total * chanceOf(cell);
    const shown = expected < 10 ? expected.toPrecision(2) : figure(Math.round(expected));
    return {
      pValue: binomialTwoSidedTail(counts[cell], total, chanceOf(cell)),
      finding: `${describe(cell)} came ${counted(counts[cell], 'time')}, against ${shown} expected`,
      cause: `${describe(cell)} is too ${counts[cell] > expected ? 'common' : 'rare'}`,
    };
  });
  return mostExtreme(looks, counts.length);
}

/**
 * Halves the cells again and again. Given the splits above it, each split of n samples is binomial, and its
 * deviation over sqrt(n / 4) is sub-Gaussian (Hoeffding's lemma), with a fourth moment of at most 3.
 */
function splitsByDepth({ counts, valuesBelow }: Histogram): Splits[] {
  const levels: Splits[] = [];
  function visit(start: number, end: number, depth: number): number {
    if (end - start === 1) return counts[start];
    const middle = (start + end) >> 1;
    levels[depth] ??= { count: 0, squares: 0, expectedSquares: 0 };
    levels[depth].count++;
    const below = visit(start, middle, depth + 1);
    const samples = below + visit(middle, end, depth + 1);
    if (samples === 0) return 0;
    const chance = (valuesBelow(middle) - valuesBelow(start)) / (valuesBelow(end) - valuesBelow(start));
    levels[depth].squares += (4 * (below - samples * chance) ** 2) / samples;
    levels[depth].expectedSquares += 4 * chance * (1 - chance);
    return samples;
  }
  visit(0, counts.length, 0);
  for (let depth = 1; depth < levels.length; depth++) {
    for (const key of ['count', 'squares', 'expectedSquares'] as const) levels[depth][key] += levels[depth - 1][key];
  }
  return levels;
}

/** Chernoff's bounds on both tails of the sum of squares. A generator that runs through its period is too even. */
function spread({ count, squares, expectedSquares }: Splits, subject: string): Look {
  const ratio = squares / count;
  const finding = `the counts vary ${rounded(squares / expectedSquares)} times as much as chance would have them`;
  if (ratio > 1) {
    const pValue = Math.exp((count / 2) * (1 - ratio + Math.log(ratio)));
    return { pValue, finding, cause: `some ${subject} are more common than others` };
  }
  const pValue = Math.exp(-(Math.max(0, expectedSquares - squares) ** 2) / (6 * count));
  return { pValue, finding, cause: `the ${subject} are spread more evenly than chance allows` };
}

/** `subject` names what the cells hold, in the plural. Shallow depths see a smooth shape, and deep ones see detail. */
export function goodnessOfFit(histogram: Histogram, subject: string): Look {
  const spreads = splitsByDepth(histogram).map((splits) => spread(splits, subject));
  return mostExtreme([furthestCell(histogram), mostExtreme(spreads, 2 * spreads.length)]);
}
