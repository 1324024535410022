// The contract in src/predictors/predictor.ts, for every registered predictor.
import { describe, expect, test } from 'vitest';
import { attack, samplesUsed } from '../../src/predictors/attack.ts';
import { EFFORTS, NO_GUESS, partOf, topBits } from '../../src/predictors/predictor.ts';
import { findPredictor, PREDICTORS, predictorsAt } from '../../src/predictors/registry.ts';
import { generateSamples } from '../../src/sources/named.ts';
import { BYTES, idealSymbols, shapeOf } from './streams.ts';

const HALF = 1024;
/** A stream on which each has something to say, since one that makes no guess cannot be caught peeking. */
const PREY = {
  'long-repeat': 'lcg:m=2^9',
  lattice: 'lcg:bytes=2,m=2^24',
  'gf2-linear': 'xorshift128',
  correlation: 'homodyne-raw',
  differences: 'lcg:m=2^9',
};

function create(entry, shape) {
  // Two batches are enough to hold a network to the contract.
  return entry.create({ shape, steps: entry.runsFrom === 'full' ? 2 : entry.budget('quick', shape).steps, seed: 1 });
}

async function guessesOf(entry, shape, samples, start, stretches = [samples.slice(0, start)]) {
  const predictor = await create(entry, shape);
  for (const stretch of stretches) await predictor.learn(stretch);
  const guesses = await predictor.guess(samples, start);
  predictor.dispose?.();
  return guesses;
}

/** Whether replacing the samples from some point on alters a guess up to and including that point. */
async function peeks(entry, samples, start) {
  const honest = await guessesOf(entry, BYTES, samples, start);
  const made = [...honest.values.keys()].filter((index) => honest.values[index] !== NO_GUESS);
  expect(made.length).toBeGreaterThan(20);
  for (const cut of [made[0], made[made.length >> 1]]) {
    const altered = samples.map((sample, index) => (index < start + cut ? sample : sample ^ (0x81 + 2 * (index % 50))));
    const { part, values } = await guessesOf(entry, BYTES, altered, start);
    expect(part).toEqual(honest.part);
    if (values.subarray(0, cut + 1).some((value, index) => value !== honest.values[index])) return true;
  }
  return false;
}

describe.each(PREDICTORS)('$name', (entry) => {
  test('guesses from earlier samples alone, the same way each time, and changes none', async () => {
    const { samples } = generateSamples(PREY[entry.name] ?? 'glibc-random', 2 * HALF + 200);
    const copy = samples.slice();
    expect(await peeks(entry, samples, 2 * HALF)).toBe(false);
    expect(samples).toEqual(copy);
  });

  test('takes bits, dice and wide samples, and learns twice', async () => {
    // The papers' networks share one trainer, whose own tests cover wide samples at far more cost.
    const others = entry.runsFrom === 'full' ? [] : [1, 16, 32].map((bits) => shapeOf(bits));
    for (const shape of [shapeOf(3, 6), ...others]) {
      const samples = idealSymbols(HALF + 100, shape);
      const stretches = [idealSymbols(HALF, shape, 1), samples.slice(0, HALF)];
      const { part, values } = await guessesOf(entry, shape, samples, HALF, stretches);
      expect(values).toHaveLength(100);
      expect(part.shift + part.bits).toBeLessThanOrEqual(shape.bitsPerSample);
      expect(values.every((value) => value === NO_GUESS || value === partOf(value, { ...part, shift: 0 }))).toBe(true);
    }
  });

  test('has budgets that hold its least input', () => {
    for (const effort of EFFORTS) {
      expect(samplesUsed(entry.budget(effort, BYTES))).toBeGreaterThanOrEqual(entry.minimumSamples(BYTES));
    }
  });
});

const fake = (predictor) => ({
  ...findPredictor('lattice'),
  create: async () => ({ weakness: () => '', ...predictor }),
});

test.each([0, 1])('a predictor that reads %i ahead is caught', async (ahead) => {
  const cheat = fake({
    learn: async () => {},
    guess: async (samples, start) => ({
      part: topBits(BYTES, 8),
      values: Float64Array.from(samples.subarray(start), (_, index) => samples[start + index + ahead] ?? 0),
    }),
  });
  expect(await peeks(cheat, idealSymbols(200, BYTES), 100)).toBe(true);
});

test('an attack keeps the test samples from learn, and falls back on the blind guess', async () => {
  let reachable = 0;
  const silent = fake({
    learn: async (samples) => {
      reachable = samples.buffer.byteLength;
    },
    guess: async (samples, start) => ({
      part: topBits(BYTES, 8),
      values: new Int16Array(samples.length - start).fill(NO_GUESS),
    }),
  });
  const samples = Buffer.from(idealSymbols(1000, BYTES).map((sample) => Math.max(sample, 200)));
  const result = await attack(silent, samples, {
    shape: BYTES,
    budget: { learnSamples: 900, testSamples: 400, steps: 1 },
  });
  expect(reachable).toBe(500);
  expect(result).toMatchObject({ learnedSamples: 500, trials: 400, accuracy: result.baseline, pValue: 1 });
});

test('full effort runs every predictor, and an unknown name lists the known ones', () => {
  expect(predictorsAt('full')).toEqual(PREDICTORS);
  expect(() => findPredictor('latice')).toThrow(/one of long-repeat, lattice.*"latice"/);
});
