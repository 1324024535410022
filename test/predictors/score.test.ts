import fc from 'fast-check';
import { expect, test } from 'vitest';
import { logBinomialProbability } from '../../src/math/statistics.ts';
import { NO_GUESS, topBits } from '../../src/predictors/predictor.ts';
import { scoreGuesses, wealthBits } from '../../src/predictors/score.ts';
import { BYTES, idealSymbols } from './streams.ts';

const part = topBits(BYTES, 8);
const score = (actual, values) => scoreGuesses(Uint8Array.from(actual), { part, values: Float64Array.from(values) });

test('accuracy, baseline, subsets and min-entropy of a worked example', () => {
  const result = score([1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 9], [1, 1, 1, 0, 2, 2, 0, 0, 0, 0, NO_GUESS]);
  expect(result).toMatchObject({ samples: 11, trials: 10, accuracy: 0.5, baseline: 0.4, minEntropy: 1 });
  expect(result.subsets).toEqual([1, 0.5, 1, 0, 0]);
  expect(result.spread).toBeCloseTo(0.5);
  expect(result.sigma).toBeCloseTo(Math.sqrt(0.024));
});

test('the subsets leave out no trial', () => {
  expect(score([1, 2, 3, 4, 5, 6, 7], [1, 2, 3, 4, 5, 6, 0]).subsets).toEqual([1, 1, 1, 1, 0]);
});

test('only the guessed part of a sample counts, up to all 32 bits', () => {
  const actual = Uint32Array.of(0xff000001, 0xfe000002);
  expect(scoreGuesses(actual, { part: { shift: 24, bits: 8 }, values: Int16Array.of(255, 254) }).accuracy).toBe(1);
  expect(scoreGuesses(actual, { part: { shift: 0, bits: 32 }, values: Float64Array.of(0xff000001, 2) }).accuracy).toBe(
    0.5,
  );
});

test('the evidence is the least wealth against any one value', () => {
  const pairs = fc.array(fc.tuple(fc.nat(4), fc.nat(4)), { maxLength: 200 });
  fc.assert(
    fc.property(pairs, (trials) => {
      const against = (value) =>
        wealthBits(
          trials.filter(([actual, guess]) => actual === guess && actual !== value).length,
          trials.filter(([actual, guess]) => actual !== guess && actual === value).length,
        );
      const result = score(
        trials.map(([actual]) => actual),
        trials.map(([, guess]) => guess),
      );
      expect(result.evidenceBits).toBe(Math.min(...[0, 1, 2, 3, 4, 5].map(against)));
    }),
  );
});

test.each([1, 30, 1000, 20_000])('the exact chance of a p-value is no more than it, over %i fair bets', (bets) => {
  let tail = 0;
  let worst = 0;
  for (let wins = bets; wins >= 0; wins--) {
    tail += Math.exp(logBinomialProbability(wins, bets, 0.5));
    const pValue = 2 ** -wealthBits(wins, bets - wins);
    if (pValue > 1e-300) worst = Math.max(worst, tail / pValue);
  }
  expect(worst).toBeLessThanOrEqual(1);
  expect(worst).toBeGreaterThan(0.5 / bets ** 0.5 / 13);
});

test('knowing a biased source is no break, but knowing its order is', () => {
  const biased = idealSymbols(100_000, BYTES).map((sample) => (sample < 200 ? 7 : sample));
  const blind = score(biased, new Float64Array(biased.length).fill(7));
  expect(blind.accuracy).toBeGreaterThan(0.77);
  expect(blind.pValue).toBe(1);
  const informed = score(
    biased,
    biased.map((sample, index) => (index % 100 === 0 ? sample : 7)),
  );
  expect(informed.pValue).toBeLessThan(1e-30);
});

test('on independent samples, p-values of 5% come at most 5% of the time', () => {
  const pValues = Array.from({ length: 400 }, (_, key) => {
    const coins = idealSymbols(501, BYTES, key).map((sample) => sample & 1);
    return score(coins.subarray(1), coins.subarray(0, -1)).pValue;
  });
  expect(pValues.filter((pValue) => pValue <= 0.05).length).toBeLessThanOrEqual(20);
});
