// Evidence as the logarithm of a gambler's wealth. The gambler starts with 1 and makes only fair bets, so by Ville's
// inequality a perfect source ever takes the wealth to W with chance at most 1/W. Not knowing how strong a flaw will
// be, the gambler splits the stake between many sizes of bet. Leaving some out of the sum only understates the wealth.
import { range } from '../../../math/numbers.ts';

/** The logarithm of the mean of the wealths. */
export function logMean(logWealths: number[], stakes: number = logWealths.length): number {
  const most = Math.max(...logWealths);
  if (!Number.isFinite(most)) return most;
  return most + Math.log(logWealths.reduce((sum, logWealth) => sum + Math.exp(logWealth - most), 0) / stakes);
}

const PRECISIONS: number[] = range(24).map((step) => 4 ** step);

/**
 * For a sum of steps whose mean is zero whatever came before, and whose tails are no heavier than those of normal
 * steps with this total variance in each dimension. Fair signs have a variance of 1 each. This is Robbins's mixture.
 */
export function sumEvidence(squaredLength: number, variance: number, dimensions: number = 1): number {
  return logMean(
    PRECISIONS.map(
      (precision) => (squaredLength / (precision + variance) - dimensions * Math.log1p(variance / precision)) / 2,
    ),
  );
}

const GENTLE_LOG_RATES: number[] = range(18).map((step) => 2 ** (1 - step));
const LOG_RATES: number[] = [
  ...GENTLE_LOG_RATES.flatMap((logRate) => [logRate, -logRate]),
  ...range(12).map((step) => 4 + 3 * step),
  -6,
];

/** For hits whose chances were each known just beforehand, and sum to `expected`. Too many count, and too few. */
export function hitEvidence(hits: number, expected: number): number {
  return logMean(LOG_RATES.map((logRate) => hits * logRate - Math.expm1(logRate) * expected));
}

/** The same where `expected` is only an upper bound, so that too few hits mean nothing. */
export function excessEvidence(hits: number, expected: number): number {
  return hits > expected ? hitEvidence(hits, expected) : 0;
}

/** The exact wealth of a whole table is slow to find. Below this many standard deviations it is small, and is skipped. */
export const WORTH_A_LOOK = 3;
/** A whole table is bet on with priors of this many weights: the powers of two from 1 up. */
export const PRIOR_WEIGHTS = 40;

/** The two of those weights that lie around `ideal`. */
export function weightsAround(ideal: number): number[] {
  const below = Math.max(0, Math.min(PRIOR_WEIGHTS - 2, Math.floor(Math.log2(ideal))));
  return [2 ** below, 2 ** (below + 1)];
}
