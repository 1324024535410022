// Distribution functions that keep their relative accuracy in the far tail. They are written out because @stdlib's
// take over 100 ms to load in every worker thread, and its gammainc 0.3.1 is 2% out at shapes that SP 800-22 uses.

const HALF_LOG_TWO_PI: number = Math.log(2 * Math.PI) / 2;
/** From here up, five terms of Stirling's series reach double precision. */
const STIRLING_FROM = 15;

/** ln(x!) minus Stirling's formula, for x > 0. */
function stirlingError(x: number): number {
  if (x < STIRLING_FROM) return logGamma(x + 1) - (x + 0.5) * Math.log(x) + x - HALF_LOG_TWO_PI;
  const square = x * x;
  return (1 / 12 - (1 / 360 - (1 / 1260 - (1 / 1680 - 1 / 1188 / square) / square) / square) / square) / x;
}

/** ln Γ(x), for x > 0. */
export function logGamma(x: number): number {
  let product = 1;
  let raised = x;
  while (raised < STIRLING_FROM) product *= raised++;
  return (raised - 0.5) * Math.log(raised) - raised + HALF_LOG_TWO_PI + stirlingError(raised) - Math.log(product);
}

/** count·ln(count / mean) + mean - count, without the cancellation that large counts bring. */
export function deviance(count: number, mean: number): number {
  if (count === 0) return mean;
  const excess = count - mean;
  return count * (2 * count > mean ? Math.log1p(excess / mean) : Math.log(count / mean)) - excess;
}

/**
 * ln of (1 + 0/x)(1 + 1/x)...(1 + (count - 1)/x). A difference of two log-gammas would lose its digits at a large x.
 * A negative x must be a whole number, and larger in size than `count`.
 */
export function logRisingRatio(x: number, count: number): number {
  if (count < 2) return 0;
  const [sign, start, end] = [Math.sign(x), Math.abs(x), Math.abs(x + count)];
  return sign * (deviance(end, start) + stirlingError(end) - stirlingError(start)) - Math.log1p(count / x) / 2;
}

/** The regularized upper incomplete gamma function Q(shape, x): SP 800-22's `igamc`. */
export function upperGamma(shape: number, x: number): number {
  if (x <= 0) return 1;
  if (x === Infinity) return 0;
  const density = Math.exp(-stirlingError(shape) - deviance(shape, x)) / Math.sqrt(2 * Math.PI * shape);
  if (x < shape + 1) {
    let sum = 1;
    for (let term = 1, divisor = shape + 1; term > sum * Number.EPSILON; divisor++) {
      term *= x / divisor;
      sum += term;
    }
    return Math.max(0, 1 - density * sum);
  }
  // Legendre's continued fraction, by Lentz's method.
  let denominator = x + 1 - shape;
  let upper = Infinity;
  let lower = 1 / denominator;
  let fraction = lower;
  for (let step = 1, change = 0; Math.abs(change - 1) > 4 * Number.EPSILON; step++) {
    const numerator = step * (shape - step);
    denominator += 2;
    lower = 1 / (denominator + numerator * lower);
    upper = denominator + numerator / upper;
    change = upper * lower;
    fraction *= change;
  }
  return shape * density * fraction;
}

/** P(X >= statistic) for a chi-square variable. */
export function chiSquareTail(statistic: number, degreesOfFreedom: number): number {
  return upperGamma(degreesOfFreedom / 2, statistic / 2);
}

export function erfc(x: number): number {
  const tail = upperGamma(0.5, x * x);
  return x < 0 ? 2 - tail : tail;
}

export function normalCdf(z: number): number {
  return erfc(-z / Math.SQRT2) / 2;
}

/** ln P(X = successes) for X ~ Binomial(trials, chance), with 0 < chance < 1. */
export function logBinomialProbability(successes: number, trials: number, chance: number): number {
  if (successes === 0) return trials * Math.log1p(-chance);
  if (successes === trials) return trials * Math.log(chance);
  const failures = trials - successes;
  const correction = stirlingError(trials) - stirlingError(successes) - stirlingError(failures);
  const distance = deviance(successes, trials * chance) + deviance(failures, trials * (1 - chance));
  return correction - distance + Math.log(trials / (successes * failures)) / 2 - HALF_LOG_TWO_PI;
}

/** ln of the sum of the binomial probabilities from `start` on, in a direction in which they fall. */
function logFallingSum(start: number, direction: 1 | -1, trials: number, chance: number): number {
  const odds = chance / (1 - chance);
  let sum = 0;
  for (let count = start, term = 1; term > sum * Number.EPSILON; count += direction) {
    sum += term;
    term *= direction === 1 ? (odds * (trials - count)) / (count + 1) : count / (odds * (trials - count + 1));
  }
  return logBinomialProbability(start, trials, chance) + Math.log(sum);
}

/** ln P(X >= successes), exact, for tails too small for a double. */
export function logBinomialUpperTail(successes: number, trials: number, chance: number): number {
  if (successes > trials) return -Infinity;
  if (successes <= 0 || chance === 1) return 0;
  if (chance === 0) return -Infinity;
  if (successes > trials * chance) return logFallingSum(successes, 1, trials, chance);
  return Math.log1p(-Math.exp(logFallingSum(successes - 1, -1, trials, chance)));
}

/** P(X >= successes) for X ~ Binomial(trials, chance), exact. */
export function binomialUpperTail(successes: number, trials: number, chance: number): number {
  return Math.exp(logBinomialUpperTail(successes, trials, chance));
}

/** P(X <= successes) for X ~ Binomial(trials, chance), exact. */
export function binomialLowerTail(successes: number, trials: number, chance: number): number {
  return binomialUpperTail(trials - successes, trials, 1 - chance);
}

/** Twice the smaller exact tail. */
export function binomialTwoSidedTail(successes: number, trials: number, chance: number): number {
  const tail = successes > trials * chance ? binomialUpperTail : binomialLowerTail;
  return Math.min(1, 2 * tail(successes, trials, chance));
}
