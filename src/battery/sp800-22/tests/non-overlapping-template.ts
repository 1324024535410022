// Section 2.7, non-overlapping template matching: does each aperiodic pattern occur as often as it should?
import { chiSquareTail } from '../../../math/statistics.ts';
import { safeSquaredDeviate } from '../classes.ts';
import type { PreparedTest, TestDefinition } from '../definition.ts';

const BLOCKS = 8;
const MOST_TEMPLATES = 148;

/** No end of it is also its beginning, so two matches never overlap and every match counts. */
function isAperiodic(pattern: number, width: number): boolean {
  for (let border = 1; border < width; border++) {
    if (pattern >> (width - border) === (pattern & ((1 << border) - 1))) return false;
  }
  return true;
}

/** In ascending order. When there are over 148, STS takes that many at even steps. */
function templatesOf(width: number): string[] {
  const all: number[] = [];
  for (let pattern = 0; pattern < 1 << width; pattern++) if (isAperiodic(pattern, width)) all.push(pattern);
  const step = Math.max(1, Math.floor(all.length / MOST_TEMPLATES));
  return all
    .filter((_, index) => index % step === 0)
    .slice(0, MOST_TEMPLATES)
    .map((pattern) => pattern.toString(2).padStart(width, '0'));
}

export const nonOverlappingTemplate: TestDefinition = {
  labels: ({ nonOverlappingM }) => templatesOf(nonOverlappingM),
  minimumBits: ({ nonOverlappingM }) => BLOCKS * nonOverlappingM,
  recommendedBits: () => 0,
  prepare(sequence, { nonOverlappingM: width }): PreparedTest {
    const { kernel, bits, length } = sequence;
    const blockBits = Math.floor(length / BLOCKS);
    const places = blockBits - width + 1;
    const mean = places / 2 ** width;
    const variance = blockBits * (2 ** -width - (2 * width - 1) * 4 ** -width);
    const mostMatches = Math.floor(blockBits / width);
    // The kernel's index has the earliest bit lowest.
    const patterns = templatesOf(width).map((template) => Number.parseInt([...template].reverse().join(''), 2));
    const blockCounts = Array.from({ length: BLOCKS }, () => sequence.reserveIntegers(2 ** width));

    const squaredScore = (matches: number): number => (matches - mean) ** 2 / variance;
    // The number of matches has a generating polynomial with real roots (Chudnovsky and Seymour), so it is a sum of
    // independent trials, and its tails are within those of the binomial with the same mean (Hoeffding, 1956).
    const safeSquaredScore = (matches: number): number => safeSquaredDeviate(matches, mostMatches, mean / mostMatches);

    return () => {
      const counts = blockCounts.map((array, block) => {
        kernel.addPatterns(bits, block * blockBits, block * blockBits + places, width, array.cleared());
        return array.values;
      });
      const tail = (pattern: number, score: (matches: number) => number): number =>
        chiSquareTail(
          counts.reduce((sum, block) => sum + score(block[pattern]), 0),
          BLOCKS,
        );
      return patterns.map((pattern) => ({
        pValue: tail(pattern, squaredScore),
        tailBound: tail(pattern, safeSquaredScore),
      }));
    };
  },
};
