// The workers that are alive, as a sorted set scored by when each is given up. Only Redis's clock is used.
import type { Redis } from 'ioredis';
import { KEY_PREFIX } from './messages.ts';

export const ROSTER_KEY: string = `${KEY_PREFIX}:workers`;

export interface WorkerEntry {
  id: string;
  version: string;
  threads: number;
}

async function redisNowMs(redis: Redis): Promise<number> {
  const [seconds, microseconds] = await redis.time();
  return 1000 * Number(seconds) + Number(microseconds) / 1000;
}

export async function enlist(redis: Redis, worker: WorkerEntry, leaseMs: number): Promise<void> {
  const now = await redisNowMs(redis);
  await redis.zremrangebyscore(ROSTER_KEY, 0, now);
  await redis.zadd(ROSTER_KEY, now + leaseMs, JSON.stringify(worker));
}

export async function withdraw(redis: Redis, worker: WorkerEntry): Promise<void> {
  await redis.zrem(ROSTER_KEY, JSON.stringify(worker));
}

export async function liveWorkers(redis: Redis): Promise<WorkerEntry[]> {
  const entries = await redis.zrangebyscore(ROSTER_KEY, await redisNowMs(redis), '+inf');
  return entries.map((entry) => JSON.parse(entry));
}
