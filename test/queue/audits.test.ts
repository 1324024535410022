import { describe, expect, test } from 'vitest';
import { audit } from '../../src/audit/index.ts';
import { background, until } from '../support/background.ts';
import { neurand, projectRoot } from '../support/cli.ts';
import { lacksProgram } from '../support/outside.ts';
import { freezeMidJob, LEASE_MS, openRunner, queueKey, startRedis, startWorker } from './support.ts';

const MODEL = { model: 'gan-v1', bytes: 1_500_000 };
const SEQUENCES = { only: ['sp800-22'], pValues: true };

const local = await audit(MODEL, { ...SEQUENCES, workers: 1 });

async function expectLocalReport(report) {
  expect(JSON.stringify(await report)).toBe(JSON.stringify(local));
}

describe.skipIf(lacksProgram('redis-server'))('an audit on a queue', () => {
  test('prints the report of a local audit, shares its tasks out, and leaves nothing behind', async () => {
    const redis = await startRedis();
    const workers = await Promise.all([startWorker(redis.url), startWorker(redis.url)]);
    const args = ['audit', '--model', 'gan-v1', '--size', '260KB', '--effort', 'quick', '--json', '--p-values'];
    const queued = await neurand([...args, '--queue', redis.url]);
    expect(queued).toMatchObject({ code: 0, stdout: (await neurand(args)).stdout });
    expect(JSON.parse(queued.stdout).predictors.length).toBeGreaterThan(3);

    for (const worker of workers) {
      worker.kill('SIGTERM');
      expect(await worker.exit).toBe(0);
      expect(worker.log()).toMatch(/"tasks":[1-9]\d*,"msg":"drained"/);
    }
    expect(await redis.leftovers()).toEqual([]);
    for (const key of await redis.client.keys('*')) expect(await redis.client.pttl(key), key).not.toBe(-1);
  });

  test('gives the same report when a worker is killed mid-job', async () => {
    const redis = await startRedis();
    const doomed = await startWorker(redis.url);
    // The audit must outwait the start of the second worker, which is slow on a busy machine.
    const report = audit(MODEL, { ...SEQUENCES, runner: await openRunner(redis.url, 60_000) });
    await freezeMidJob(redis, doomed);
    doomed.kill('SIGKILL');
    const heir = await startWorker(redis.url);
    await expectLocalReport(report);
    expect(heir.log()).toContain('a task lost its worker');
  });

  test('keeps the state of a stage through the death of the worker that had it', async () => {
    const [input, options] = [{ ...MODEL, bytes: 60e6 }, { only: ['counts'] }];
    const redis = await startRedis();
    const doomed = await startWorker(redis.url);
    let read = 0;
    const onProgress = ({ samples }) => {
      read = samples;
    };
    const report = audit(input, { ...options, onProgress, runner: await openRunner(redis.url, 60_000) });
    await until(() => read > 17e6);
    await freezeMidJob(redis, doomed);
    doomed.kill('SIGKILL');
    await startWorker(redis.url);
    expect(await report).toEqual(await audit(input, options));
  });

  test('gives the same report when Redis forgets everything and drops its clients', async () => {
    const redis = await startRedis();
    const worker = await startWorker(redis.url);
    const report = audit(MODEL, { ...SEQUENCES, runner: await openRunner(redis.url) });
    await freezeMidJob(redis, worker);
    await redis.client.multi().flushall().script('FLUSH').client('KILL', 'TYPE', 'normal').exec();
    worker.kill('SIGCONT');
    await expectLocalReport(report);
  });

  test('gets its running task back from a worker that drains', async () => {
    const redis = await startRedis();
    const worker = await startWorker(redis.url);
    const report = audit(
      { ...MODEL, bytes: 250_000 },
      { ...SEQUENCES, sequenceBits: 2e6, runner: await openRunner(redis.url) },
    );
    await until(async () => (await redis.activeJobs()).length > 0);
    worker.kill('SIGTERM');
    expect(await worker.exit).toBe(0);
    expect((await report).sp80022.sequences).toBe(1);
  });

  test('keeps the lock of a long task, which is stopped and cleared away when its auditor is killed', async () => {
    const redis = await startRedis();
    const worker = await startWorker(redis.url);
    const script = `
      import { audit } from './dist/src/audit/index.js';
      import { createQueueRunner } from './dist/src/audit/tasks/queue.js';
      const runner = await createQueueRunner('${redis.url}', { leaseMs: ${LEASE_MS} });
      await audit({ source: 'csprng' }, { only: ['predictors'], predictors: ['rcnn', 'tpa-lstm'], effort: 'full', runner });`;
    const auditor = background(process.execPath, ['--input-type=module', '-e', script], { cwd: projectRoot });
    const jobId = await until(async () => (await redis.activeJobs())[0]);
    const lock = () => redis.client.get(queueKey(`${jobId}:lock`));
    const [firstLock, start] = [await lock(), performance.now()];
    await until(async () => (await lock()) !== firstLock || performance.now() - start > 1.5 * LEASE_MS);
    expect(await lock()).toBe(firstLock);
    expect(await redis.client.llen(queueKey('wait'))).toBe(1);

    auditor.kill('SIGKILL');
    await until(async () => (await redis.leftovers()).length === 0);
    expect(worker.log()).toContain('dropped a task that nobody awaits');
    await expectLocalReport(audit(MODEL, { ...SEQUENCES, runner: await openRunner(redis.url) }));
  });

  test('holds a bounded amount in Redis, sends each byte once each way, and takes back what is waiting', async () => {
    const redis = await startRedis();
    const worker = await startWorker(redis.url);
    const runner = await openRunner(redis.url, 60_000);
    // The counts stage has no tasks, so these cost only their carriage.
    const input = new Uint8Array(4 * 2 ** 20);
    const send = (count) => Promise.all(Array.from({ length: count }, () => runner.run({ stage: 'counts', input })));
    await send(4);
    for (const way of ['input', 'output']) {
      expect((await redis.figure(`total_net_${way}_bytes`)) / (4 * input.length)).toBeCloseTo(1, 1);
    }

    worker.kill('SIGTERM');
    await worker.exit;
    const cancelled = expect(send(100)).rejects.toMatchObject({ code: 'CANCELLED' });
    await until(async () => (await redis.client.llen(queueKey('wait'))) >= 63);
    await runner.close();
    await cancelled;
    expect(await redis.figure('total_net_input_bytes')).toBeLessThan(4 * input.length + 256 * 2 ** 20);
    expect(await redis.leftovers()).toEqual([]);
  });
});
