// The worker's side of the queue. Tasks run on threads, so this event loop stays free to renew their locks.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { hostname } from 'node:os';
import type { Job, Worker } from 'bullmq';
import type { Logger } from 'pino';
import { NeurandError } from '../../../core/error.ts';
import { VERSION } from '../../../files/version.ts';
import type { Task, TaskRunner } from '../task.ts';
import { createWorkerPool } from '../worker-pool.ts';
import { describeAddress, redisError } from './address.ts';
import { Link } from './link.ts';
import { auditorOf, decode, encode, type Failure, KEY_PREFIX, type Reply, repliesKey, taskKey } from './messages.ts';
import { enlist, type WorkerEntry, withdraw } from './roster.ts';
import { MOST_TRIES } from './settings.ts';

export interface WorkerOptions {
  threads: number;
  leaseMs: number;
  log: Logger;
  /** Makes the worker finish its running tasks, and return. */
  drain: AbortSignal;
}

function failureOf(error: unknown): Failure {
  const message = `worker ${hostname()}: ${error instanceof Error ? error.message : error}`;
  return { code: error instanceof NeurandError ? error.code : 'INTERNAL', message };
}

class QueueWorker {
  readonly #link: Link;
  readonly #log: Logger;
  readonly #entry: WorkerEntry;
  /** A pool for each thread, so that one task can be stopped, or can crash, alone. */
  readonly #idle: TaskRunner[] = [];
  readonly #running: Map<TaskRunner, string> = new Map();
  #tasksDone: number = 0;

  constructor(link: Link, { threads, log }: WorkerOptions) {
    this.#link = link;
    this.#log = log;
    this.#entry = { id: randomUUID(), version: VERSION, threads };
  }

  async workUntil(drain: AbortSignal): Promise<void> {
    const link = this.#link;
    link.startHeartbeat(() => this.#beat());
    await this.#beat().catch((error) => Promise.reject(redisError(link.address, 'refused a request', error)));
    const consumer = this.#consume();
    await consumer.waitUntilReady();
    this.#log.info({ version: VERSION, threads: this.#entry.threads }, `working for ${describeAddress(link.address)}`);

    if (!drain.aborted) await once(drain, 'abort');
    this.#log.info({ running: this.#running.size }, 'draining');
    await consumer.close();
    await Promise.all([link.renewBookkeeping(), withdraw(link.control, this.#entry)]);
    this.#log.info({ tasks: this.#tasksDone }, 'drained');
  }

  #consume(): Worker {
    const { libraries, queue, control, leaseMs, beatMs } = this.#link;
    const consumer = new libraries.bullmq.Worker(queue.name, (job) => this.#process(job), {
      connection: control,
      prefix: KEY_PREFIX,
      concurrency: this.#entry.threads,
      lockDuration: leaseMs,
      stalledInterval: Math.ceil(beatMs),
      // One more than we allow: past its own limit BullMQ drops a job unseen, and so without a word to the auditor.
      maxStalledCount: MOST_TRIES,
      removeOnComplete: { count: 0 },
      removeOnFail: { count: 0 },
    });
    let lastWarning: string | undefined;
    return consumer
      .on('stalled', (jobId) => this.#log.warn({ jobId }, 'a task lost its worker, and is queued again'))
      .on('error', (error) => {
        const { message } = redisError(this.#link.address, 'failed', error);
        if (message !== lastWarning) this.#log.warn(message);
        lastWarning = message;
      });
  }

  async #process({ id, stalledCounter }: Job): Promise<void> {
    const jobId = id as string;
    const { data, leaseMs } = this.#link;
    const message = await data.getBuffer(taskKey(jobId));
    if (!message) return;
    const reply: Reply = await this.#run(jobId, message, stalledCounter).then(
      (result) => ({ jobId, result }),
      (error) => ({ jobId, failure: failureOf(error) }),
    );
    // Only a task that is still wanted has a key to delete.
    if ((await data.del(taskKey(jobId))) === 0) return this.#log.info({ jobId }, 'dropped a task that nobody awaits');
    if ('failure' in reply) this.#log.error({ jobId }, reply.failure.message);
    const inbox = repliesKey(auditorOf(jobId));
    await data.multi().rpush(inbox, encode(reply)).pexpire(inbox, leaseMs).exec();
    this.#tasksDone++;
  }

  async #run(jobId: string, message: Buffer, stalls: number): Promise<unknown> {
    const task = decode<Task>(message);
    if (stalls >= MOST_TRIES) {
      throw new NeurandError('UNAVAILABLE', `${stalls} workers died on one ${task.stage} task: do they lack memory?`);
    }
    const thread = this.#idle.pop() ?? createWorkerPool(1);
    this.#running.set(thread, jobId);
    try {
      const result = await thread.run(task);
      if (this.#running.has(thread)) this.#idle.push(thread);
      return result;
    } catch (error) {
      await thread.close();
      throw error;
    } finally {
      this.#running.delete(thread);
    }
  }

  async #beat(): Promise<void> {
    const link = this.#link;
    await enlist(link.control, this.#entry, link.leaseMs);
    await link.renewBookkeeping();
    for (const [thread, jobId] of [...this.#running]) {
      if ((await link.control.exists(taskKey(jobId))) || this.#running.get(thread) !== jobId) continue;
      this.#running.delete(thread);
      // A thread inside native code takes a while to stop, which must not hold up the heartbeat.
      void thread.close();
    }
  }
}

/** Runs audits' tasks until it is drained. Rejects when Redis is lost, after which the process should exit. */
export async function runWorker(url: string, options: WorkerOptions): Promise<void> {
  const link = await Link.open(url, options.leaseMs);
  try {
    await Promise.race([new QueueWorker(link, options).workUntil(options.drain), link.lost]);
  } finally {
    link.close();
  }
}
