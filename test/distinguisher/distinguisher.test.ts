import { expect, test } from 'vitest';
import { Classifier } from '../../src/distinguisher/classifier.ts';
import { Distinguisher } from '../../src/distinguisher/distinguisher.ts';
import { createDistinguisher } from '../../src/distinguisher/index.ts';
import { BATCH_BYTES, readPairs } from '../../src/distinguisher/pairs.ts';
import { couplingTarget } from '../../src/distinguisher/targets.ts';
import { loadModel } from '../../src/generator/model.ts';
import { range } from '../../src/math/numbers.ts';
import { probesAt, WAVES } from '../../src/predictors/differences/probes.ts';
import { csprng } from '../../src/sources/classic/csprng.ts';

const ALARM_BITS = 40;
const model = loadModel('gan-v1');

test('it finds its own difference, and breaks four layers of gan-v1 from 2^19 fresh pairs', () => {
  const distinguisher = createDistinguisher(model, 4, { seed: 'test' });
  const { bits, pairs } = distinguisher.round();
  expect(pairs).toBe(2 ** 19);
  expect(bits).toBeGreaterThan(ALARM_BITS);
  expect(distinguisher.weakness()).toMatch(/counters' digits differ by \(-?\d+, /);
});

test('related raw keys break all of gan-v1', () => {
  const distinguisher = createDistinguisher(model, 6, { seed: 'test', relatesKeys: true });
  distinguisher.search(256);
  expect(distinguisher.bet(32).bits).toBeGreaterThan(ALARM_BITS);
});

test('it wins nothing from an ideal generator, even where runs overlap', () => {
  const network = (key) => {
    const stream = csprng(Buffer.from(key).toString('hex'))(2 ** 15);
    return (offset, target) => target.set(stream.subarray(Number(offset), Number(offset) + target.length));
  };
  const target = { network, digitBits: [11], differences: [1, -2, 700].map((step) => ({ counter: [step] })) };
  for (const seed of range(8)) {
    const distinguisher = new Distinguisher(target, csprng(seed));
    distinguisher.search(16);
    expect(distinguisher.bet(16).bits).toBeLessThan(10);
  }
});

test('pairs have the chosen difference in every digit, with no carry', () => {
  const identity = () => (offset, target) => {
    const view = new DataView(target.buffer, target.byteOffset);
    for (let at = 0; at < target.length; at += 16) view.setBigUint64(at, (offset + BigInt(at)) / 16n, true);
  };
  const target = { ...couplingTarget(model.weights, 1), network: identity };
  for (const difference of [...target.differences, { counter: [65_000, -3, 0, 1] }]) {
    const batch = new Uint8Array(2 * BATCH_BYTES);
    readPairs(target, difference, csprng(0), batch);
    const digits = new Uint16Array(batch.buffer);
    for (const pair of [0, 600, 1023]) {
      const seen = range(4).map((digit) => digits[8 * (1024 + pair) + digit] - digits[8 * pair + digit]);
      expect([difference.counter, difference.counter.map((step) => -step)].map(String)).toContain(String(seen));
    }
  }
});

test('its hidden layer learns a flaw that no single wave shows', () => {
  const random = csprng(1);
  const [, probe] = probesAt([BATCH_BYTES], WAVES.slice(-1), [1]);
  // The lowest bits of two bytes change together, and each alone is even.
  const findings = [0, 5].map((byte) => ({ probe, wordBytes: 16, byte, cosine: 0, sine: 0, power: 1000 }));
  const classifier = new Classifier({ findings, edge: 1 }, random);
  const bits = range(64).map(() => {
    const { batch } = classifier;
    batch.set(random(batch.length));
    for (let at = 0; at < BATCH_BYTES; at += 16) {
      batch[BATCH_BYTES + at + 5] = batch[at + 5] ^ batch[at] ^ batch[BATCH_BYTES + at];
    }
    return classifier.betAndLearn();
  });
  // The most that can be won is half a bit a pair.
  expect(bits.at(-1)).toBeGreaterThan(400);
});

test('a model that is not a function of a counter has none', () => {
  expect(createDistinguisher(loadModel('ppo-v1'))).toBeUndefined();
});
