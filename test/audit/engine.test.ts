// The engine as the guard and the monitor use it: pushed samples, and a report whenever one is asked for.
import { deserialize, serialize } from 'node:v8';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { startAudit } from '../../src/audit/engine.ts';
import { digitHistograms, pairHistogram } from '../../src/audit/stages/counts/histograms.ts';
import { countWords, noWords } from '../../src/audit/stages/counts/word-counts.ts';
import { LateWindows } from '../../src/audit/stages/predictors/windows.ts';
import { Spread } from '../../src/audit/stages/sp800-22/spread.ts';
import { createInlineRunner } from '../../src/audit/tasks/inline-runner.ts';
import { runTask } from '../../src/audit/tasks/run-task.ts';
import { createWorkerPool } from '../../src/audit/tasks/worker-pool.ts';
import { sum } from '../../src/math/numbers.ts';
import { keystream } from '../support/keystream.ts';
import { biasedBytes, checkNamed, STATISTICAL } from './support.ts';

const BYTES = { format: 'binary', bitsPerSample: 8, alphabetSize: 256, lowestValue: 0, bitOrder: 'msb', notes: [] };

async function started(options) {
  const defaults = { runner: createInlineRunner(), only: STATISTICAL, estimates: false };
  const run = await startAudit({ description: BYTES }, { ...defaults, ...options });
  onTestFinished(() => run.close());
  return run;
}

test('looks leave the last report as it was, and all of them together keep to the budget', async () => {
  const bytes = keystream(300_001);
  const options = { sequenceBits: 10_007, pValues: true, falseAlarmBudget: 1e-9 };
  const [watched, unwatched] = [await started(options), await started(options)];
  const reports = [];
  for (let start = 0; start < bytes.length; start += 43_001) {
    await watched.push(bytes.subarray(start, start + 43_001));
    reports.push(await watched.look(start % 2 ? 'glance' : 'thorough'));
  }
  const earlier = structuredClone(reports);
  await unwatched.push(bytes);
  const last = await watched.finish();
  expect(last).toEqual(await unwatched.finish());
  expect(reports).toEqual(earlier);
  expect(reports.map(({ input }) => input.samples)).toContain(86_002);
  expect(sum([...reports, last].flatMap(({ checks }) => checks.map(({ budget }) => budget)))).toBeLessThan(1e-9);
});

test('a flaw that a look has seen is not washed out by good data', async () => {
  const [watched, unwatched] = [await started({ only: ['counts'] }), await started({ only: ['counts'] })];
  for (const run of [watched, unwatched]) await run.push(biasedBytes(5000, 0.56));
  expect((await watched.look('glance')).verdict).toBe('fail');
  for (const run of [watched, unwatched]) await run.push(keystream(4e6));
  expect((await unwatched.finish()).verdict).toBe('pass');
  expect(checkNamed(await watched.finish(), 'Bit positions').cause).toMatch(/^in the first 5,000 samples, bit \d/);
});

test('a kept state gives one report, whether it stays on this thread, stays on another or travels', async () => {
  const bytes = keystream(45 * 2 ** 20 + 1);
  const copy = (data) => deserialize(serialize(data));
  let turns = 0;
  // Like a queue whose worker is lost: every task is run twice.
  async function run(task) {
    turns++;
    await runTask(copy(task));
    return copy(await runTask(copy(task)));
  }
  const pool = createWorkerPool(2);
  onTestFinished(() => pool.close());
  const reports = [];
  for (const runner of [createInlineRunner(), pool, { concurrency: 1, run }]) {
    const audit = await started({ only: ['counts'], runner });
    await audit.push(bytes.subarray(0, 1001));
    await audit.look('glance');
    await audit.push(bytes.subarray(1001));
    reports.push(await audit.finish());
  }
  expect(turns).toBeGreaterThan(1);
  expect(reports).toEqual(Array(3).fill(reports[0]));
  const [, value, count] = /value (\d+) came ([\d,]+)/.exec(checkNamed(reports[0], 'Value counts').finding);
  let plainCount = 0;
  for (let at = bytes.indexOf(Number(value)); at !== -1; at = bytes.indexOf(Number(value), at + 1)) plainCount++;
  expect(Number(count.replaceAll(',', ''))).toBe(plainCount);
});

test('values and pairs are counted exactly, however the input is cut', () => {
  const samples = fc.uint8Array({ max: 5, minLength: 1, maxLength: 300 });
  const property = fc.property(samples, fc.integer({ min: 1, max: 40 }), (dice, step) => {
    const [shape, words] = [{ alphabetSize: 6, bitsPerSample: 3, lowestValue: 1 }, noWords(3)];
    for (let start = 0; start < dice.length; start += step * 7)
      countWords(words, dice.subarray(start, start + step * 7));
    const [values, pairs] = [new Float64Array(6), new Float64Array(36)];
    for (const [index, value] of dice.entries()) {
      values[value]++;
      if (index % 2 === 1) pairs[6 * dice[index - 1] + value]++;
    }
    expect([digitHistograms(words, shape)[0].counts, pairHistogram(words, shape).counts]).toEqual([values, pairs]);
  });
  fc.assert(property, { numRuns: 30 });
});

test.each([999, 1001, 8590, 123_457])('1,000 of %i items are spread evenly over them', (count) => {
  const spread = new Spread(1000);
  for (let index = 0; index < count; index++) spread.offer(() => index);
  expect(spread.items).toHaveLength(Math.min(count, 1000));
  const gaps = [...spread.items, count].map((item, index) => item - (spread.items[index - 1] ?? -1));
  expect(Math.min(...gaps)).toBeGreaterThan(0);
  expect(Math.max(...gaps)).toBeLessThanOrEqual(Math.ceil((2 * count) / 1000));
});

test("the predictors' late windows hold the middle and the end, and overlap nothing", () => {
  const positions = new Uint32Array(9e6).map((_, index) => index);
  const sizes = [fc.integer({ min: 7e5, max: 9e6 }), fc.integer({ min: 1e5, max: 3e6 })];
  const property = fc.property(...sizes, (length, step) => {
    const late = new LateWindows(32);
    for (let start = 0; start < length; start += step)
      late.push(positions.subarray(start, Math.min(length, start + step)));
    const [middle, end] = late.after(100_000, 200_000);
    expect(Math.abs(middle.firstSample / length - 1 / 2)).toBeLessThanOrEqual(1 / 6);
    expect(middle.samples.at(-1)).toBeLessThan(end.firstSample);
    expect(end.samples.at(-1)).toBe(length - 1);
    for (const { firstSample, samples } of [middle, end]) {
      expect(samples.every((position, index) => position === firstSample + index)).toBe(true);
    }
  });
  fc.assert(property, { numRuns: 12 });
});

test('a pool outlives a task that fails and a change of threads, and refuses work once it is closed', async () => {
  const pool = createWorkerPool(1);
  const turn = { letters: [{ message: null, samples: Uint8Array.of(1, 2) }, { message: null }] };
  const count = async (group) =>
    (await pool.run({ stage: 'counts', input: noWords(8), turn, group })).saved.counts[513];
  await expect(pool.run({ stage: 'unknown' })).rejects.toThrow('no stage named unknown');
  expect(await Promise.all([count(), count('other'), count('other')])).toEqual([1, 1, 1]);
  await pool.close();
  await expect(count()).rejects.toMatchObject({ code: 'CANCELLED' });
});
