// Each distribution against its distribution function, tails and extreme parameters included.
import erfc from '@stdlib/math-base-special-erfc';
import gammaln from '@stdlib/math-base-special-gammaln';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { countChance } from '../../src/core/draws/count-chances.ts';
import { exp, log } from '../../src/core/draws/elementary.ts';
import { createGenerator } from '../../src/index.ts';

const rng = await createGenerator({ seed: 'distributions' });
const draws = (name, parameters, count = 200_000) => rng.bulk[name](new Float64Array(count), ...parameters);
const normalBelow = (z) => 0.5 * erfc(-z / Math.SQRT2);

/** Whether as many values are at most each point as `below` says, within 5 deviations. Rare counts get 3 to spare. */
function fits(values, below, points) {
  return points.every((point) => {
    let seen = 0;
    for (const value of values) if (value <= point) seen++;
    const expected = values.length * below(point);
    return Math.abs(seen - expected) <= 5 * Math.sqrt(Math.abs(expected * (1 - below(point)))) + 3;
  });
}

/** Points spread over the values, and ever closer to both ends. */
function pointsOf(values) {
  const sorted = values.toSorted();
  const shares = [1e-4, 1e-3, 0.01, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5].flatMap((share) => [share, 1 - share]);
  return shares.map((share) => sorted[Math.floor(share * sorted.length)]);
}

/** The sum of a hypergeometric series that starts with 1. */
function series(ratio) {
  let sum = 0;
  for (let [term, index] = [1, 0]; term > sum * 1e-17; term *= ratio(index++)) sum += term;
  return sum;
}

const gammaBelow = (shape, scale) => (x) => {
  const logX = Math.log(Math.max(x, Number.MIN_VALUE)) - Math.log(scale);
  return Math.exp(shape * logX - x / scale - gammaln(shape + 1)) * series((index) => x / scale / (shape + index + 1));
};

const betaBelow = (a, b) => (x) => {
  if (x > 0.5) return x === 1 ? 1 : 1 - betaBelow(b, a)(1 - x);
  const logFactor = a * Math.log(Math.max(x, Number.MIN_VALUE)) + b * Math.log1p(-x);
  const logBeta = gammaln(a) + gammaln(b) - gammaln(a + b);
  return (Math.exp(logFactor - logBeta) / a) * series((index) => (x * (a + b + index)) / (a + index + 1));
};

const poissonChance = (mean) => (count) => Math.exp(count * Math.log(mean) - mean - gammaln(count + 1));
const binomialChance = (trials, chance) => (count) => {
  const logWays = gammaln(trials + 1) - gammaln(count + 1) - gammaln(trials - count + 1);
  return Math.exp(logWays + count * Math.log(chance) + (trials - count) * Math.log1p(-chance));
};
const summed = (chanceOf) => (most) => {
  let sum = 0;
  for (let count = most; count >= Math.max(0, most - 5000); count--) sum += chanceOf(count);
  return sum;
};
const nearlyNormal = (mean, variance) => (x) => normalBelow((x - mean) / Math.sqrt(variance));

const CASES = [
  ['exponential', [], (x) => -Math.expm1(-x)],
  ['exponential', [1e-300], (x) => -Math.expm1(-1e-300 * x)],
  ['logNormal', [1, 2], (x) => normalBelow((Math.log(x) - 1) / 2)],
  ['logNormal', [0, 100], (x) => normalBelow(Math.log(x) / 100)],
  ...[
    [0.001, 1e300],
    [0.3, 2],
    [1, 1],
    [2.5, 1e-9],
    [400, 1],
  ].map((both) => ['gamma', both, gammaBelow(...both)]),
  ['gamma', [1e18], nearlyNormal(1e18, 1e18)],
  ...[
    [0.5, 0.5],
    [0.002, 3],
    [4, 0.7],
    [1, 1],
    [2, 300],
  ].map((both) => ['beta', both, betaBelow(...both)]),
  ['beta', [1e15, 1e15], nearlyNormal(0.5, 1 / 8e15)],
  ['beta', [0.5, 1e300], gammaBelow(0.5, 1e-300)],
  ['beta', [1e-320, 3e-320], (x) => (x === 1 ? 1 : 0.75)],
  ...[1e-3, 0.9, 4, 100, 1024, 1025, 1e5].map((mean) => ['poisson', [mean], summed(poissonChance(mean))]),
  ['poisson', [2 ** 52], nearlyNormal(2 ** 52, 2 ** 52)],
  ...[
    [1, 0.5],
    [7, 0.9],
    [100, 0.3],
    [4096, 0.5],
    [4100, 0.5],
    [1e6, 0.99],
  ].map((both) => ['binomial', both, summed(binomialChance(...both))]),
  ['binomial', [2 ** 53 - 1, 2 ** -51], summed(poissonChance(4))],
  ['binomial', [2 ** 53 - 1, 0.75], nearlyNormal(0.75 * 2 ** 53, 0.1875 * 2 ** 53)],
];

test.each(CASES)('%s%j fits its distribution function', (name, parameters, below) => {
  const values = draws(name, parameters, 100_000);
  expect(fits(values, below, pointsOf(values))).toBe(true);
});

test.each([
  ['exponential', [1.04], (x) => -Math.expm1(-x)],
  ['gamma', [2.56], gammaBelow(2.5, 1)],
  ['poisson', [1026.5], summed(poissonChance(1025))],
])('that check fails %s%j, whose parameter is slightly off', (name, parameters, below) => {
  const values = draws(name, parameters);
  expect(fits(values, below, pointsOf(values))).toBe(false);
});

test.each([
  ['exponential', [], (x) => -Math.expm1(-x), [1e-5, 0.03, 7.5, 7.7, 8, 9, 11, 13]],
  ['gamma', [1], gammaBelow(1, 1), [1e-5, 1e-3, 8, 10, 12]],
  ['poisson', [2000], summed(poissonChance(2000)), [1810, 1850, 1900, 2100, 2150, 2190]],
  ['binomial', [50, 0.1], summed(binomialChance(50, 0.1)), [0, 13, 15, 17]],
])('the far tails of %s%j fit', (name, parameters, below, points) => {
  expect(fits(draws(name, parameters, 3_000_000), below, points)).toBe(true);
});

test('the largest counts reach every last digit', () => {
  for (const values of [draws('poisson', [2 ** 52], 20_000), draws('binomial', [2 ** 53 - 1, 0.5], 20_000)]) {
    expect(
      fits(
        values.map((value) => value % 8),
        (digit) => (digit + 1) / 8,
        [0, 1, 2, 3, 4, 5, 6],
      ),
    ).toBe(true);
  }
});

test('any parameters in range give a value in range', () => {
  const positive = fc.double({ min: Number.MIN_VALUE, max: Number.MAX_VALUE, noNaN: true });
  const chance = fc.double({ min: 0, max: 1, noNaN: true });
  const property = fc.property(
    positive,
    positive,
    fc.oneof(fc.nat(9), fc.maxSafeNat()),
    chance,
    (a, b, trials, share) => {
      const [fraction, successes] = [rng.beta(a, b), rng.binomial(trials, share)];
      expect(rng.gamma(a, b) >= 0 && fraction >= 0 && fraction <= 1).toBe(true);
      expect(Number.isInteger(successes) && successes >= 0 && successes <= trials).toBe(true);
      expect(Number.isSafeInteger(rng.poisson(Math.min(a, 2 ** 52)))).toBe(true);
    },
  );
  fc.assert(property, { numRuns: 2000 });
  expect([rng.poisson(0), rng.binomial(9, 0), rng.binomial(9, 1), rng.binomial(0, 0.5)]).toEqual([0, 0, 9, 0]);
});

test('the chances of counts sum to 1 in their last digits', () => {
  for (const [mean, trials] of [
    [0.3, Infinity],
    [7, Infinity],
    [1e6, Infinity],
    [0.5, 1],
    [9, 30],
    [1e4, 2 ** 53],
  ]) {
    let sum = 0;
    for (let count = Math.max(0, Math.ceil(mean - 1e4)); count <= Math.min(trials, mean + 1e4); count++) {
      sum += countChance(count, mean, trials);
    }
    expect(Math.abs(sum - 1)).toBeLessThan(2e-14);
  }
});

test("the portable logarithm and exponential function are Math's to the last bits", () => {
  const isClose = (ours, theirs) => ours === theirs || Math.abs(ours - theirs) <= Math.abs(theirs) * 2 ** -50 + 5e-324;
  const positive = fc.double({ min: Number.MIN_VALUE, max: Number.MAX_VALUE, noNaN: true });
  const property = fc.property(positive, fc.integer({ min: -8e8, max: 8e8 }), (x, millionths) => {
    const y = millionths / 1e6;
    return [x, Math.abs(y) / 400 || 1].every((at) => isClose(log(at), Math.log(at))) && isClose(exp(y), Math.exp(y));
  });
  fc.assert(property, { numRuns: 5000 });
});

describe('weights', () => {
  const indices = (length) => Array.from({ length }, (_, index) => index);
  const sumsBelow = (weights) => (most) => {
    const scaled = weights.map((weight) => weight / Math.max(...weights));
    return (
      scaled.slice(0, most + 1).reduce((sum, weight) => sum + weight) / scaled.reduce((sum, weight) => sum + weight)
    );
  };

  test.each([[[1, 0, 2, 5, 0]], [[1e308, 1e308, 5e307]], [[5e-324, 1e-323]], [indices(40)]])(
    '%j are followed',
    (weights) => {
      const items = indices(weights.length);
      const picks = rng.sample(items, 50_000, { weights, replace: true });
      expect(fits(picks, sumsBelow(weights), items)).toBe(true);
      expect(picks.filter((pick) => weights[pick] === 0)).toEqual([]);
    },
  );

  test('without replacement, each pick follows the weights of those left', () => {
    const weights = [6, 3, 1];
    const orders = Array.from({ length: 20_000 }, () => rng.sample([0, 1, 2], 2, { weights }));
    const chances = indices(9).map((pair) => {
      const [first, second] = [Math.floor(pair / 3), pair % 3];
      return first === second ? 0 : (weights[first] / 10) * (weights[second] / (10 - weights[first]));
    });
    expect(
      fits(
        orders.map(([first, second]) => 3 * first + second),
        sumsBelow(chances),
        indices(9),
      ),
    ).toBe(true);
    expect(rng.sample([0, 1, 2], 3, { weights: [1e-300, 1e300, 1] })).toEqual([1, 2, 0]);
  });

  test('a change to them counts at once, also just before they are frozen', () => {
    const [items, weights] = [indices(100), Array(100).fill(1)];
    for (let call = 0; call < 20; call++) rng.choice(items, { weights });
    weights[70] = 1e30;
    expect(rng.choice(items, { weights })).toBe(70);
    weights[3] = 1e60;
    expect(rng.choice(items, { weights: Object.freeze(weights) })).toBe(3);
  });

  test('frozen ones are read once', () => {
    let reads = 0;
    const get = (list, key) => {
      if (key !== 'length') reads++;
      return list[key];
    };
    const [items, weights] = [indices(1000), new Proxy(Object.freeze(indices(1000)), { get })];
    for (let call = 0; call < 100; call++) rng.sample(items, 2, { weights }).push(rng.choice(items, { weights }));
    expect(reads).toBeLessThan(1100);
  });
});
