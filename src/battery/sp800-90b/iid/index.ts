// Section 5: whether samples may be taken as independent and identically distributed (IID).
import type { Dataset } from '../dataset.ts';
import { literalSequence, valuesIn } from '../sequence.ts';
import { type ChiSquareResult, goodnessOfFitTest, independenceTest } from './chi-square.ts';
import { createDeck } from './deck.ts';
import { type LongestRepeatResult, longestRepeatTest } from './longest-repeat.ts';
import { type PermutationResult, permutationTests, unshuffledResults } from './permutation.ts';

/** Fewer leave too few bytes of bits for the longest lag. */
export const LEAST_IID_SAMPLES: number = 1000;

export interface IidTests {
  /** Null when nothing failed, but a chi-square test lacked data. */
  passed: boolean | null;
  independence: ChiSquareResult;
  goodnessOfFit: ChiSquareResult;
  longestRepeat: LongestRepeatResult;
  permutation: PermutationResult[];
}

/**
 * The dataset holds `LEAST_IID_SAMPLES` or more, of at least two values. One failure decides, so the samples are shuffled
 * only if the quick tests pass. `pause` is awaited after each shuffle.
 */
export async function testIid(dataset: Dataset, pause: () => Promise<void>): Promise<IidTests> {
  const sequence = literalSequence(dataset);
  const quick = {
    independence: independenceTest(sequence),
    goodnessOfFit: goodnessOfFitTest(sequence),
    longestRepeat: longestRepeatTest(sequence),
  };
  const hasFailed = ({ passed }: { passed: boolean | null }): boolean => passed === false;
  const deck = createDeck(dataset.samples, valuesIn(dataset));
  const permutation = Object.values(quick).some(hasFailed)
    ? unshuffledResults(deck)
    : await permutationTests(deck, pause);
  const results = [...Object.values(quick), ...permutation];
  const passed = results.some(hasFailed) ? false : results.every((result) => result.passed) || null;
  return { passed, ...quick, permutation };
}
