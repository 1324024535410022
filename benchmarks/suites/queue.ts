// The cost of the queue: one model audit on local threads, and on as many threads of a `neurand worker`.
import { spawn } from 'node:child_process';
import { Redis } from 'ioredis';
import { audit, createQueueRunner, type TaskRunner } from '../../src/audit/index.ts';
import { createWorkerPool } from '../../src/audit/tasks/worker-pool.ts';
import { median } from '../../src/math/numbers.ts';
import { CLI_PATH } from '../support/programs.ts';
import { report } from '../support/report.ts';

const WARM_UP_BYTES = 2e6;
const ROUNDS = 3;

async function megabytesPerSecond(runner: TaskRunner, bytes: number): Promise<number> {
  const start = performance.now();
  await audit({ model: 'gan-v1', bytes }, { only: ['counts', 'sp800-22'], runner });
  return bytes / 1000 / (performance.now() - start);
}

/** Takes the URL of a freshly started Redis, and the megabytes in each audit. */
export async function run([url, megabytes = '20']: string[]): Promise<void> {
  if (url === undefined) throw new Error('give the URL of a Redis');
  const bytes = 1e6 * Number(megabytes);
  const worker = spawn(process.execPath, [CLI_PATH, 'worker'], { env: { ...process.env, NEURAND_QUEUE: url } });
  process.on('exit', () => worker.kill());
  const runners = [await createQueueRunner(url), createWorkerPool()];
  const speeds: number[][] = runners.map(() => []);
  for (const runner of runners) await megabytesPerSecond(runner, WARM_UP_BYTES);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, runner] of runners.entries()) speeds[index].push(await megabytesPerSecond(runner, bytes));
  }
  await Promise.all(runners.map((runner) => runner.close()));
  worker.kill();
  const [ours, peer] = speeds.map(median);
  report({ work: `Audit of ${megabytes} MB on the queue`, unit: 'MB/s', ours, peerName: 'on local threads', peer });

  const redis = new Redis(url);
  const info = await redis.info().finally(() => redis.disconnect());
  const figure = (name: string): number => Number(new RegExp(`^${name}:(\\d+)`, 'm').exec(info)?.[1]);
  const perByte = (name: string): string => (figure(name) / (WARM_UP_BYTES + ROUNDS * bytes)).toFixed(2);
  console.log(
    `Redis: peak ${(figure('used_memory_peak') / 1e6).toFixed(1)} MB; for each byte audited, ` +
      `${perByte('total_net_input_bytes')} in and ${perByte('total_net_output_bytes')} out`,
  );
}
