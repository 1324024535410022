import { deserialize, serialize } from 'node:v8';
import { expect, test } from 'vitest';
import { startAudit } from '../../../src/audit/engine.ts';
import { createInlineRunner } from '../../../src/audit/tasks/inline-runner.ts';
import { createWorkerPool } from '../../../src/audit/tasks/worker-pool.ts';
import { checkNamed, decimalText, failedNames, quickAudit } from '../../audit/support.ts';
import { keystream } from '../../support/keystream.ts';

const MiB = 2 ** 20;
const streamingAudit = (input, options) => quickAudit(input, { only: ['streaming'], estimates: undefined, ...options });

/** Like a queue with many workers: tasks and results travel as bytes, and a later task may end first. */
function distantRunner() {
  const here = createInlineRunner();
  const travel = (value) => deserialize(serialize(value));
  let tasks = 0;
  return {
    concurrency: 5,
    async run(task) {
      const [copy, delayMs] = [travel(task), tasks++ % 2 === 0 ? 50 : 0];
      await new Promise((resolve) => setTimeout(resolve, delayMs));
      return travel(await here.run(copy));
    },
    close: here.close,
  };
}

test('threads and distant workers give the same report on several segments', async () => {
  // A segment is 2^24 single bits. The third holds a copy from the first.
  const bits = keystream(33 * MiB);
  for (let index = 0; index < bits.length; index++) bits[index] &= 1;
  bits.copyWithin(32 * MiB + 77, 1000, 9000);
  const description = { ...(await streamingAudit(keystream(8))).input, bitsPerSample: 1, alphabetSize: 2 };
  async function reportOf(runner) {
    const run = await startAudit({ description }, { runner, only: ['streaming'], effort: 'quick' });
    await run.push(bits);
    return run.finish().finally(() => runner.close());
  }
  const onThreads = await reportOf(createWorkerPool(2));
  expect(onThreads.reason).toMatch(/a stretch of the input comes twice: .* again after 33,55\d,\d+$/);
  expect(await reportOf(distantRunner())).toEqual(onThreads);
});

test('one key that comes twice is named as a copy', async () => {
  const keys = Array.from({ length: 2000 }, (_, index) => keystream(32, index === 1500 ? 100 : index).toString('hex'));
  const { reason } = await streamingAudit(Buffer.from(keys.join('\n')), { format: 'hex' });
  expect(reason).toMatch(/comes twice: .* after 3,200 samples, and again after 48,000/);
});

test('numbers that end in 2 or 7 fail by their residues', async () => {
  const bytes = keystream(8000);
  const values = Array.from({ length: 2000 }, (_, index) => 5 * (bytes.readUInt32LE(4 * index) % 200_000) + 2);
  const report = await streamingAudit(decimalText(values), { format: undefined });
  expect(failedNames(report)).toContain('Residues');
  expect(report.reason).toMatch(/all differ by multiples of 5/);
});

test('a short pass lists what was out of reach, and does not pass the tests that lacked data', async () => {
  const report = await streamingAudit(keystream(5000));
  expect(checkNamed(report, 'Binary rank').outcome).toBe('pass');
  expect(checkNamed(report, 'Birthday spacings')).toMatchObject({ outcome: 'too-little-data', samplesNeeded: 32_768 });
  expect(report.coverage.outOfReach).toContainEqual({
    stage: 'streaming',
    kind: 'generators that never repeat a 32-bit word',
    samplesNeeded: 2 * MiB,
  });
});
