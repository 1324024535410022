// Goodness of fit for counts by class.
import { sum } from '../../math/numbers.ts';
import { chiSquareTail, deviance } from '../../math/statistics.ts';
import type { Outcome } from './definition.ts';

/**
 * A squared normal deviate that a binomial count has certainly reached: under the null it is stochastically smaller
 * than chi-square with one degree of freedom, for any number of trials. It is the likelihood-ratio statistic of the
 * count moved one step towards its mean, by Zubkov and Serov's inequalities for the binomial distribution function.
 */
export function safeSquaredDeviate(successes: number, trials: number, chance: number): number {
  const mean = trials * chance;
  if (Math.abs(successes - mean) <= 1) return 0;
  const moved = successes - Math.sign(successes - mean);
  return 2 * (deviance(moved, mean) + deviance(trials - moved, trials - mean));
}

/**
 * A goodness-of-fit p-value that is never too small, however few the trials or far the tail, and that approaches
 * the chi-square test's as the counts grow. Given the classes before it, each class's count is binomial.
 */
export function multinomialTailBound(counts: ArrayLike<number>, probabilities: ArrayLike<number>): number {
  let trials = 0;
  let mass = 0;
  let possibleClasses = 0;
  let statistic = 0;
  for (let index = 0; index < counts.length; index++) {
    if (probabilities[index] === 0) {
      if (counts[index] > 0) return 0;
      continue;
    }
    trials += counts[index];
    mass += probabilities[index];
    if (possibleClasses++ > 0) statistic += safeSquaredDeviate(counts[index], trials, probabilities[index] / mass);
  }
  return chiSquareTail(statistic, possibleClasses - 1);
}

/** Pearson's chi-square p-value: what SP 800-22 prints. It is approximate, so verdicts use `multinomialTailBound`. */
export function pearsonPValue(counts: ArrayLike<number>, probabilities: ArrayLike<number>): number {
  const trials = sum(counts);
  let statistic = 0;
  for (let index = 0; index < counts.length; index++) {
    const expected = trials * probabilities[index];
    if (counts[index] !== expected) statistic += (counts[index] - expected) ** 2 / expected;
  }
  return chiSquareTail(statistic, counts.length - 1);
}

/**
 * The outcome of a test that sorts independent blocks into classes. Where STS's probabilities are approximate they
 * give the p-value alone: enough data would show their error as a fault of the source.
 */
export function classOutcome(counts: ArrayLike<number>, exact: number[], sts: number[] = exact): Outcome {
  return { pValue: pearsonPValue(counts, sts), tailBound: multinomialTailBound(counts, exact) };
}
