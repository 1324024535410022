import fc from 'fast-check';
import { expect, test } from 'vitest';
import { proportionCutoff } from '../../src/battery/sp800-90b/health/adaptive-proportion.ts';
import { repetitionCutoff } from '../../src/battery/sp800-90b/health/repetition-count.ts';
import { createHealthTests } from '../../src/battery/sp800-90b/index.ts';
import { keystream } from '../support/keystream.ts';
import { simulate } from './inputs.ts';

function judge(chunks, alphabetSize, claim = {}) {
  return createHealthTests(alphabetSize).map((healthTest) => {
    for (const chunk of chunks) healthTest.push(chunk);
    return healthTest.judge({ minEntropy: Math.log2(alphabetSize), falseAlarmBudget: 1e-6, ...claim });
  });
}

const statuses = (results) => results.map(({ status }) => status);
const standardClaim = (minEntropy) => ({ minEntropy, falseAlarmBudget: 2 ** -20 });

test("one look has the standard's repetition cutoff, and a longer run a higher one", () => {
  expect(repetitionCutoff(standardClaim(2), 1)).toBe(11);
  expect(repetitionCutoff(standardClaim(2), 2 ** 30)).toBe(26);
});

test.each([
  [1, 1024, 1],
  [1, 1024, 2 ** 23],
  [4, 512, 1],
  [8, 512, 2 ** 21],
])('the proportion cutoff for %i bits, windows of %i and %i of them is exact', (bits, size, windows) => {
  // Whole-number sums of the binomial tail, out of 2^(bits x trials).
  const trials = BigInt(size - 1);
  const allowed = 2n ** (BigInt(bits) * trials - 20n) / BigInt(windows);
  let matches = trials;
  for (let ways = 1n, tail = 1n; tail <= allowed; matches--, tail += ways) {
    ways = (ways * matches * (2n ** BigInt(bits) - 1n)) / (trials - matches + 1n);
  }
  expect(proportionCutoff(standardClaim(bits), size, size * windows)).toBe(Number(matches) + 2);
});

test('ideal bytes pass', () => {
  expect(statuses(judge([keystream(20_000_000)], 256))).toEqual(['pass', 'pass']);
});

test('false alarms stay within a budget that is large enough to measure', () => {
  const runs = Array.from({ length: 400 }, (_, key) => {
    const bits = keystream(20_000, key).map((byte) => byte & 1);
    return statuses(judge([bits], 2, { falseAlarmBudget: 0.2 }));
  });
  for (const which of [0, 1]) {
    const alarms = runs.filter((run) => run[which] === 'fail').length;
    expect(alarms).toBeGreaterThan(10);
    expect(alarms).toBeLessThan(100);
  }
});

test('a brief stall fails the repetition count, which says where', () => {
  const [repetition] = judge([keystream(1_000_000).fill(9, 700_000, 700_007)], 256);
  expect(repetition).toMatchObject({ status: 'fail', cutoff: 6, worst: { start: 700_000, symbol: 9, count: 7 } });
  expect(repetition.summary).toContain('from sample 700,000');
});

test('a value that keeps coming back fails the adaptive proportion alone, unless little was claimed', () => {
  const bytes = keystream(1_000_000);
  for (let index = 51_200; index < 51_712; index += 8) bytes[index] = 9;
  const results = judge([bytes], 256);
  expect(statuses(results)).toEqual(['pass', 'fail']);
  expect(results[1].worst).toMatchObject({ start: 51_200, symbol: 9 });
  expect(statuses(judge([bytes], 256, { minEntropy: 3 }))).toEqual(['pass', 'pass']);
});

test('a test that could not have failed is skipped', () => {
  expect(judge([new Uint8Array(10)], 2)).toMatchObject([
    { status: 'skipped', samplesNeeded: 26 },
    { status: 'skipped', samplesNeeded: 1024 },
  ]);
  expect(judge([new Uint8Array(26)], 2)[0].status).toBe('fail');
  expect(statuses(judge([new Uint8Array(5_000)], 2, { minEntropy: 0 }))).toEqual(['skipped', 'skipped']);
});

test('a claim that makes no sense is refused', () => {
  expect(() => judge([], 2, { minEntropy: Number.NaN })).toThrow('minEntropy must be');
  expect(() => judge([], 2, { falseAlarmBudget: 0 })).toThrow('falseAlarmBudget must be');
});

test('the worst stretches are those of a plain search, wherever the chunks end', () => {
  const cuts = fc.oneof(...[3, 200].map((maxLength) => fc.array(fc.nat(3_000), { maxLength, size: 'max' })));
  const widths = fc.constantFrom(Uint8Array, Uint16Array, Uint32Array);
  const agrees = (key, stickiness, ends, Type) => {
    const sticky = simulate(3_000, (noise, previous) => (noise < stickiness ? previous : (noise * 1e6) % 3), key);
    const samples = Type.from(sticky, (symbol) => symbol << (8 * Type.BYTES_PER_ELEMENT - 2));
    const bounds = [0, ...ends.sort((a, b) => a - b), samples.length];
    const chunks = bounds.slice(1).map((end, index) => samples.subarray(bounds[index], end));

    const runs = [];
    const windows = [];
    for (const [start, symbol] of samples.entries()) {
      if (symbol !== runs.at(-1)?.symbol) runs.push({ start, symbol, count: 0 });
      if (start % 512 === 0) windows.push({ start, symbol, count: 0 });
      for (const stretch of [runs.at(-1), windows.at(-1)]) if (stretch.symbol === symbol) stretch.count++;
    }
    const firstHighest = (stretches) => stretches.reduce((best, next) => (next.count > best.count ? next : best));
    expect(judge(chunks, 2 ** 32).map(({ worst }) => worst)).toEqual([runs, windows].map(firstHighest));
  };
  fc.assert(fc.property(fc.nat(), fc.constantFrom(0, 0.6, 0.99), cuts, widths, agrees));
});
