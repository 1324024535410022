// One process's tie to the queue, the same for an auditor and a worker: connections, and a heartbeat that watches them.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { NeurandError } from '../../../core/error.ts';
import { VERSION } from '../../../files/version.ts';
import { parseAddress, type RedisAddress, redisError } from './address.ts';
import { KEY_PREFIX } from './messages.ts';
import { ROSTER_KEY } from './roster.ts';

export const BEATS_PER_LEASE = 5;
const RECONNECT_MS = 250;
/** BullMQ's own keys never expire. They get a life far longer than any lease, so that an unused Redis ends up empty. */
const BOOKKEEPING_MS = 3_600_000;
const BOOKKEEPING: string[] = ['meta', 'id', 'events', 'wait', 'active', 'marker', 'stalled'];

interface Libraries {
  bullmq: typeof import('bullmq');
  ioredis: { Redis: typeof Redis };
}

async function loadLibraries(): Promise<Libraries> {
  try {
    return { bullmq: await import('bullmq'), ioredis: await import('ioredis') };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw new NeurandError('NOT_FOUND', 'the audit queue needs: npm install bullmq ioredis', { cause: error });
  }
}

export class Link {
  readonly libraries: Libraries;
  readonly address: RedisAddress;
  readonly leaseMs: number;
  readonly beatMs: number;
  /** Carries only small commands, so that a large task on its way does not delay the heartbeat. */
  readonly control: Redis;
  /** Carries tasks and replies. */
  readonly data: Redis;
  /** Named for this version, so that no other version's worker can take its jobs. */
  readonly queue: Queue;
  /** Rejects once Redis has been out of reach for a lease. */
  readonly lost: Promise<never>;
  readonly #connections: Redis[] = [];
  #lose!: (error: NeurandError) => void;
  #lastError: unknown;
  #heartbeat: NodeJS.Timeout | undefined;

  static async open(url: string, leaseMs: number): Promise<Link> {
    const link = new Link(parseAddress(url), leaseMs, await loadLibraries());
    const opening = new AbortController();
    const { signal } = opening;
    try {
      // `once` rejects at the first error, so a wrong address or password is refused at once, and not retried.
      const ready = Promise.all([link.control, link.data].map((redis) => once(redis, 'ready', { signal })));
      const late = sleep(leaseMs, null, { signal }).then(() => Promise.reject(new Error('it does not answer')));
      await Promise.race([ready.then(() => link.queue.waitUntilReady()), late]);
      return link;
    } catch (error) {
      link.close();
      throw redisError(link.address, 'cannot be used', error);
    } finally {
      opening.abort();
    }
  }

  private constructor(address: RedisAddress, leaseMs: number, libraries: Libraries) {
    this.libraries = libraries;
    this.address = address;
    this.leaseMs = leaseMs;
    this.beatMs = leaseMs / BEATS_PER_LEASE;
    this.lost = new Promise((_, reject) => {
      this.#lose = reject;
    });
    this.lost.catch(() => {});
    this.control = this.connect();
    this.data = this.connect();
    const options = { connection: this.control, prefix: KEY_PREFIX, streams: { events: { maxLen: 1 } } };
    this.queue = new libraries.bullmq.Queue(VERSION, options).on('error', () => {});
  }

  /** Its commands wait out a break in the connection. It is `lost` that ends the wait. */
  connect(): Redis {
    const redis = new this.libraries.ioredis.Redis({
      ...this.address,
      protocol: 2,
      maxRetriesPerRequest: null,
      retryStrategy: (): number => RECONNECT_MS,
      disconnectTimeout: 0,
    });
    this.#connections.push(redis);
    return redis.on('error', (error) => {
      this.#lastError = error;
    });
  }

  /** Calls `beat` a few times a lease. Silence is counted in beats, so a suspended process does not blame Redis. */
  startHeartbeat(beat: () => Promise<void>): void {
    let silentBeats = 0;
    let isBeating = false;
    this.#heartbeat = setInterval(async () => {
      if (++silentBeats > BEATS_PER_LEASE) {
        this.#lose(redisError(this.address, `has been out of service for ${this.leaseMs / 1000} s`, this.#lastError));
      }
      if (isBeating) return;
      isBeating = true;
      try {
        await beat();
        silentBeats = 0;
        this.#lastError = undefined;
      } catch (error) {
        this.#lastError = error;
      }
      isBeating = false;
    }, this.beatMs);
  }

  async renewBookkeeping(jobIds: string[] = []): Promise<void> {
    const keys = [ROSTER_KEY, ...[...BOOKKEEPING, ...jobIds].map((name) => this.queue.toKey(name))];
    await Promise.all(keys.map((key) => this.control.pexpire(key, BOOKKEEPING_MS)));
  }

  close(): void {
    clearInterval(this.#heartbeat);
    for (const redis of this.#connections) redis.disconnect();
  }
}
