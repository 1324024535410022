import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Health } from '../../src/monitor/health.ts';
import { History } from '../../src/monitor/history.ts';
import { LoopTest } from '../../src/monitor/loop-test.ts';
import { csprng } from '../../src/sources/classic/csprng.ts';
import { generateSamples } from '../../src/sources/named.ts';

const noise = (count, Type = Uint8Array) => new Type(csprng('monitor')(count * Type.BYTES_PER_ELEMENT).buffer);

function* chunksOf(samples, size) {
  for (let start = 0; start < samples.length; start += size) yield samples.subarray(start, start + size);
}

function firstFlaw(health, samples, chunkSize) {
  for (const chunk of chunksOf(samples, chunkSize)) {
    health.push(chunk);
    const flaw = health.judge();
    if (flaw) return flaw;
  }
}

test('the history gives any range that it still holds, across the end of its ring', () => {
  const [history, total] = [new History(32), 2 ** 22 + 1000];
  const counter = new Uint32Array(total).map((_, index) => index);
  for (const chunk of chunksOf(counter, 777_777)) history.push(chunk);
  const place = fc.oneof(fc.integer({ min: 500, max: 1500 }), fc.integer({ min: total - 2000, max: total + 100 }));
  fc.assert(
    fc.property(place, fc.nat(2000), (from, length) => {
      const { firstSample, samples } = history.excerpt(from, from + length);
      expect(firstSample).toBe(Math.max(from, 1000));
      expect(samples).toEqual(counter.slice(firstSample, from + length));
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('a loop is found with its length, whatever the width and however the samples arrive', () => {
  const widths = fc.constantFrom(Uint8Array, Uint16Array, Uint32Array);
  fc.assert(
    fc.property(
      widths,
      fc.integer({ min: 2, max: 20_000 }),
      fc.integer({ min: 5, max: 5000 }),
      (Type, period, size) => {
        const samples = noise(80_000, Type);
        for (let index = 3000 + period; index < samples.length; index++) samples[index] = samples[index - period];
        const loopTest = new LoopTest(4);
        const loop = [...chunksOf(samples, size)].map((chunk) => loopTest.push(chunk)).find(Boolean);
        expect(loop.distance).toBe(period);
        expect(loop.start).toBeGreaterThanOrEqual(3000 + period - 2);
      },
    ),
    { seed: 1, numRuns: 20 },
  );
});

test('a stuck source is caught after 70 bits of its claim, at the right sample, and again if it stays stuck', () => {
  const health = new Health(256, 2);
  expect(firstFlaw(health, noise(1000), 1)).toBeUndefined();
  const stuck = new Uint8Array(36).fill(7);
  expect(firstFlaw(health, stuck, 1)).toMatchObject({ check: 'repetition count', firstSample: 1000, endSample: 1036 });
  expect(firstFlaw(health, stuck, 1)).toMatchObject({ firstSample: 1036 });
});

test('a simulated device passes at a claim below its entropy, bias and all, and fails at half of its bits', () => {
  const { samples } = generateSamples('laser-chaos', 2 ** 18);
  expect(firstFlaw(new Health(256, 5), samples, 4096)).toBeUndefined();
  const coarse = samples.map((sample) => sample & 0xf0);
  expect(firstFlaw(new Health(256, 5), coarse, 4096)).toMatchObject({ kind: 'health' });
  const halved = noise(4096).map((sample) => sample >> 4);
  expect(firstFlaw(new Health(256, 8), halved, 512)).toMatchObject({ check: 'adaptive proportion' });
});
