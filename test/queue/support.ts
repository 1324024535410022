import { Redis } from 'ioredis';
import { onTestFinished } from 'vitest';
import { createQueueRunner } from '../../src/audit/tasks/queue.ts';
import { VERSION } from '../../src/files/version.ts';
import { background, freePort, until } from '../support/background.ts';
import { cliPath, scratchFolder } from '../support/cli.ts';

export const LEASE_MS = 2000;
export const queueKey = (name) => `neurand:${VERSION}:${name}`;

export async function startRedis({ port, password, flags = [] } = {}) {
  port ??= await freePort();
  const settings = ['--bind', '127.0.0.1', '--port', port, '--save', '', '--requirepass', password ?? ''];
  const server = background('redis-server', [...settings, ...flags], { cwd: scratchFolder() });
  await server.prints('Ready to accept connections');
  const client = new Redis({ host: '127.0.0.1', port, password }).on('error', () => {});
  onTestFinished(() => client.disconnect());
  return {
    ...server,
    port,
    client,
    url: `redis://127.0.0.1:${port}`,
    figure: async (name) => Number(new RegExp(`^${name}:(\\d+)`, 'm').exec(await client.info())[1]),
    activeJobs: () => client.lrange(queueKey('active'), 0, -1),
    /** Every key but the queue's few counters and markers. */
    leftovers: async () =>
      (await client.keys('*')).filter((key) => !/:(workers|meta|id|events|marker|stalled(-check)?)$/.test(key)),
  };
}

export async function startWorker(url, { threads = 1, env, cli = cliPath } = {}) {
  const args = [cli, 'worker', '--threads', threads, '--lease', LEASE_MS / 1000];
  const worker = background(process.execPath, args, { env: { ...process.env, NEURAND_QUEUE: url, ...env } });
  await worker.prints('working for');
  return worker;
}

export async function openRunner(url, leaseMs = LEASE_MS) {
  const runner = await createQueueRunner(url, { leaseMs });
  onTestFinished(() => runner.close());
  return runner;
}

/** Freezes the only worker while it holds a job that it has not answered. */
export async function freezeMidJob(redis, worker) {
  await until(async () => {
    if ((await redis.activeJobs()).length === 0) return false;
    worker.kill('SIGSTOP');
    const [jobId] = await redis.activeJobs();
    if (jobId && (await redis.client.exists(`neurand:task:${jobId}`))) return true;
    worker.kill('SIGCONT');
  });
}
