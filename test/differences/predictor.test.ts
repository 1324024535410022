import { describe, expect, test } from 'vitest';
import { couplingNetwork, LAYER_WEIGHTS } from '../../src/generator/architectures/coupling.ts';
import { loadModel } from '../../src/generator/model.ts';
import { attack } from '../../src/predictors/attack.ts';
import { DIFFERENCES } from '../../src/predictors/differences/entry.ts';
import { earlierTerms, PROBES } from '../../src/predictors/differences/probes.ts';
import { DifferenceSearch } from '../../src/predictors/differences/search.ts';
import { NO_GUESS } from '../../src/predictors/predictor.ts';
import { betOdds, scoreGuesses } from '../../src/predictors/score.ts';
import { BYTES, CLEAR_BREAK, idealSymbols, shapeOf } from '../predictors/streams.ts';
import { keystream } from '../support/keystream.ts';

const run = (samples, shape = BYTES) =>
  attack(DIFFERENCES, samples, { shape, budget: DIFFERENCES.budget('quick', shape) });
const create = () => DIFFERENCES.create({ shape: BYTES, steps: 2 ** 16, seed: 0 });

/** Ideal bytes, but for a share of those at one place in each word, which `rule` makes from earlier ones. */
function planted(length, { wordBytes, byte, share }, rule, keyNumber = 0) {
  const [bytes, dice] = [keystream(length, keyNumber), keystream(length, keyNumber + 100)];
  for (let at = 8192 + byte; at < length; at += wordBytes) if (dice[at] < 256 * share) bytes[at] = rule(bytes, at);
  return new Uint8Array(bytes);
}

function threeLayers(weights, length, keyNumber = 0) {
  const bytes = new Uint8Array(length);
  couplingNetwork(weights.subarray(0, 3 * LAYER_WEIGHTS))(keystream(64, keyNumber))(0n, bytes);
  return bytes;
}

test('the kernel sums what a plain loop sums, across chunks, for every kind of probe', () => {
  const bytes = keystream(2 ** 18 + 4096);
  for (const probe of PROBES.filter((_, index) => index % 499 === 0 || index >= PROBES.length - 6)) {
    const search = new DifferenceSearch([probe], bytes.length, 16);
    search.read(bytes);
    let [total, terms] = [0, 0];
    for (let at = 16 * Math.ceil((probe.order * probe.lag) / 16) + 5; at < bytes.length; at += 16) {
      terms++;
      const earlier = earlierTerms(bytes, at, probe);
      total += probe.wave.table[((probe.isXor ? bytes[at] ^ earlier : bytes[at] + earlier) >> probe.wave.shift) & 15];
    }
    const { cosine } = search.findings(0).find(({ byte }) => byte === 5);
    expect(cosine * probe.wave.cosineSquare * terms).toBeCloseTo(total, 6);
  }
});

describe('told nothing, it names', () => {
  test.each([
    [
      'In byte 3 of every 32-bit word, the second difference by subtraction at a stride of 332 words is uneven, at harmonic 1.',
      { wordBytes: 4, byte: 3, share: 0.1 },
      (bytes, at) => 2 * bytes[at - 1328] - bytes[at - 2656],
    ],
    [
      'In byte 0 of every 64-bit word, the third difference by XOR at a stride of 5 words is uneven, at harmonic 32.',
      { wordBytes: 8, byte: 0, share: 0.2 },
      (bytes, at) => (bytes[at] & 251) | ((bytes[at - 40] ^ bytes[at - 80] ^ bytes[at - 120]) & 4),
    ],
    [
      'In every byte, the first difference by subtraction at a stride of 7 bytes is uneven, at harmonic 3.',
      { wordBytes: 1, byte: 0, share: 0.05 },
      (bytes, at) => bytes[at - 7] + 85 * (bytes[at] % 3) + (bytes[at] >> 3),
    ],
  ])('%s', async (weakness, place, rule) => {
    const result = await run(planted(2 ** 18, place, rule));
    expect(result.weakness).toBe(weakness);
    expect(result.evidenceBits).toBeGreaterThan(CLEAR_BREAK);
  });
});

test.each([16, 32])('it finds a flaw in a lower byte of %i-bit samples', async (bits) => {
  const bytes = planted(2 ** 17, { wordBytes: 4, byte: 2, share: 0.2 }, (all, at) => all[at - 64]);
  const result = await run(new (bits === 16 ? Uint16Array : Uint32Array)(bytes.buffer), shapeOf(bits));
  expect(result.evidenceBits).toBeGreaterThan(CLEAR_BREAK);
});

test('it breaks three layers of gan-v1, and of random weights', async () => {
  const random = new Int16Array(new Uint8Array(keystream(96)).buffer).map((w, at) => ((at % 16) % 5 ? w | 1 : w & ~1));
  for (const weights of [loadModel('gan-v1').weights, random]) {
    expect((await run(threeLayers(weights, 2 ** 20))).evidenceBits).toBeGreaterThan(CLEAR_BREAK);
  }
});

test('what it learns adds up over stretches that are each too short', async () => {
  const stretch = (keyNumber) =>
    planted(2 ** 16, { wordBytes: 16, byte: 9, share: 0.025 }, (bytes, at) => bytes[at - 480], keyNumber);
  const predictor = await create();
  await predictor.learn(stretch(0));
  expect(predictor.weakness()).not.toMatch(/30 words/);
  for (let keyNumber = 1; keyNumber < 24; keyNumber++) await predictor.learn(stretch(keyNumber));
  expect(predictor.weakness()).toMatch(/30 words/);
});

describe('odds', () => {
  const flawed = planted(2 ** 15, { wordBytes: 1, byte: 0, share: 0.2 }, (bytes, at) => bytes[at - 3]);

  test('depend on earlier samples alone', async () => {
    const predictor = await create();
    await predictor.learn(flawed);
    const altered = flawed.map((byte, at) => (at < 20_000 ? byte : ~byte));
    const seen = [];
    for (const samples of [flawed, altered]) {
      seen.push(new Float64Array(16));
      (await predictor.guess(samples, 19_000)).odds(1000, seen.at(-1));
    }
    expect(new Set(seen[0]).size).toBeGreaterThan(1);
    expect(seen[1]).toEqual(seen[0]);
  });

  test('win nothing from bias alone, though they beat uniform odds', async () => {
    const biased = idealSymbols(2 ** 16, BYTES).map((byte) => Math.min(byte, 200));
    const predictor = await create();
    await predictor.learn(biased.subarray(0, 2 ** 15));
    const guesses = await predictor.guess(biased, 2 ** 15);
    expect(guesses.values).not.toContain(NO_GUESS);
    expect(scoreGuesses(biased.subarray(2 ** 15), guesses).evidenceBits).toBeLessThan(0);
    const knowing = { ...guesses, odds: (_, weights) => weights.fill(1).fill(3.5, 12).fill(1e-9, 13) };
    expect(betOdds(biased.subarray(2 ** 15), knowing).bits).toBeGreaterThan(1000);
    expect(scoreGuesses(biased.subarray(2 ** 15), knowing).evidenceBits).toBeLessThanOrEqual(0);
  });

  test('are a fair bet: over every sequence, wealth averages 1, whatever the scale of the weights', () => {
    let total = 0;
    for (let sequence = 0; sequence < 4 ** 4; sequence++) {
      const actual = Uint8Array.from([0, 1, 2, 3], (at) => (sequence >> (2 * at)) & 3);
      const odds = (index, weights) => {
        weights.fill(7)[actual[index - 1] ?? 0] = 30;
      };
      total += 2 ** betOdds(actual, { part: { shift: 0, bits: 2 }, values: new Int16Array(4), odds }).bits;
    }
    expect(total / 4 ** 4).toBeCloseTo(1, 10);
  });
});
