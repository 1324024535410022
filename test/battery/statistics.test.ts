import referenceErfc from '@stdlib/math-base-special-erfc';
import referenceLogGamma from '@stdlib/math-base-special-gammaln';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { multinomialTailBound } from '../../src/battery/sp800-22/classes.ts';
import {
  binomialLowerTail,
  binomialTwoSidedTail,
  binomialUpperTail,
  erfc,
  logBinomialProbability,
  logBinomialUpperTail,
  logGamma,
  upperGamma,
} from '../../src/math/statistics.ts';
import { igamc, worstExcess } from './sp800-22/support.ts';

const between = (least, most) => fc.integer({ min: 0, max: 1e6 }).map((step) => least + ((most - least) * step) / 1e6);

function expectRelativelyClose(actual, expected, tolerance = 1e-9) {
  expect(Math.abs(actual - expected)).toBeLessThanOrEqual(tolerance * Math.abs(expected) + 1e-300);
}

test('the special functions agree with independent ones, far into the tail', () => {
  fc.assert(
    fc.property(between(0, 16), between(-8, 30), (logShape, deviations) => {
      const shape = Math.round(2 ** logShape) / 2;
      const x = Math.max(0, shape + deviations * Math.sqrt(shape));
      expectRelativelyClose(upperGamma(shape, x), igamc(shape, x));
      expectRelativelyClose(erfc(deviations), referenceErfc(deviations));
      expectRelativelyClose(logGamma(shape) + 1, referenceLogGamma(shape) + 1);
    }),
    { numRuns: 500 },
  );
  expect([upperGamma(3, 0), upperGamma(3, 1e-300), upperGamma(3, 1e300), upperGamma(3, Infinity)]).toEqual([
    1, 1, 0, 0,
  ]);
});

test('binomial tails equal sums in whole numbers', () => {
  const cases = fc.record({
    trials: fc.integer({ min: 1, max: 250 }),
    share: between(0, 1),
    sixteenths: fc.integer({ min: 0, max: 16 }),
  });
  fc.assert(
    fc.property(cases, ({ trials, share, sixteenths }) => {
      const successes = Math.round(share * trials);
      let ways = 1n;
      let upper = 0n;
      let lower = 0n;
      for (let count = 0; count <= trials; count++) {
        const weight = ways * BigInt(sixteenths) ** BigInt(count) * BigInt(16 - sixteenths) ** BigInt(trials - count);
        if (count >= successes) upper += weight;
        if (count <= successes) lower += weight;
        ways = (ways * BigInt(trials - count)) / BigInt(count + 1);
      }
      expectRelativelyClose(binomialUpperTail(successes, trials, sixteenths / 16), Number(upper) / 16 ** trials);
      expectRelativelyClose(binomialLowerTail(successes, trials, sixteenths / 16), Number(lower) / 16 ** trials);
    }),
    { numRuns: 300 },
  );
});

test('binomial tails hold for huge counts, and below the range of a double', () => {
  expectRelativelyClose(binomialTwoSidedTail(5e11 + 7 * 5e5, 1e12, 0.5), referenceErfc(7 / Math.SQRT2), 1e-4);
  expectRelativelyClose(logBinomialUpperTail(50_000, 50_000, 1 / 256), -50_000 * Math.log(256));
});

test.each([
  [2, [0.2888, 0.5776, 0.1336]],
  [38, [0.2888, 0.5776, 0.1336]],
  [400, [0.2888, 0.5776, 0.1336]],
  [200, [0.01, 0.01, 0.98]],
  [200, [0.98, 0.01, 0.01]],
])('the multinomial bound is sound at every level, over all outcomes of %i trials of %j', (trials, chances) => {
  const outcomes = [];
  for (let first = 0; first <= trials; first++) {
    for (let second = 0; first + second <= trials; second++) {
      const logWeight =
        logBinomialProbability(first, trials, chances[0]) +
        logBinomialProbability(second, trials - first, chances[1] / (1 - chances[0]));
      const bound = multinomialTailBound([first, second, trials - first - second], chances);
      if (bound > 1e-250) outcomes.push({ bound, weight: Math.exp(logWeight) });
    }
  }
  expect(worstExcess(outcomes)).toBeLessThan(1 + 1e-9);
  if (trials > 2) expect(outcomes.some(({ bound }) => bound < 1e-13)).toBe(true);
});
