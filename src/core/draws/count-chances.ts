// The chance of a Poisson or binomial count, accurate to its last digits however large the count: Loader, "Fast and
// accurate computation of binomial probabilities" (2000).
import { atanhSeries, exp, LARGEST_SERIES_RATIO, log } from './elementary.ts';

const TWO_PI: number = 2 * Math.PI;
const SERIES_START = 32;

function stirlingSeries(count: number): number {
  const inverse = 1 / count;
  const square = inverse * inverse;
  return inverse * (1 / 12 - square * (1 / 360 - square * (1 / 1260 - square * (1 / 1680))));
}

const smallErrors: Float64Array = new Float64Array(SERIES_START + 1).fill(stirlingSeries(SERIES_START));
for (let count = SERIES_START - 1; count > 1; count--) {
  const square = 1 / ((2 * count + 1) * (2 * count + 1));
  smallErrors[count] = smallErrors[count + 1] + square * atanhSeries(square);
}
smallErrors[1] = 1 - log(TWO_PI) / 2;

/** What Stirling's formula misses of ln(count!). */
function stirlingError(count: number): number {
  return count < SERIES_START ? smallErrors[count] : stirlingSeries(count);
}

/** A Poisson chance is exp(-surprise) / sqrt(spread). `excess` is count - mean, which callers know more exactly. */
function surprise(count: number, mean: number, excess: number): number {
  if (count === 0) return mean;
  const ratio = excess / (count + mean);
  const deviance =
    Math.abs(ratio) < LARGEST_SERIES_RATIO
      ? ratio * (excess + 2 * count * ratio * ratio * atanhSeries(ratio * ratio))
      : count * log(count / mean) - excess;
  return stirlingError(count) + deviance;
}

const spread = (count: number): number => (count === 0 ? 1 : TWO_PI * count);

/** Of `count` successes in `trials`, of which `mean` are expected. With infinitely many trials, that is Poisson's. */
export function countChance(count: number, mean: number, trials: number): number {
  const ofSuccesses = surprise(count, mean, count - mean);
  if (trials === Number.POSITIVE_INFINITY) return exp(-ofSuccesses) / Math.sqrt(spread(count));
  // The Poisson chances of the successes and of the failures, given their sum.
  const ofFailures = surprise(trials - count, trials - mean, mean - count);
  const spreads = spread(trials) / (spread(count) * spread(trials - count));
  return exp(stirlingError(trials) - ofSuccesses - ofFailures) * Math.sqrt(spreads);
}
