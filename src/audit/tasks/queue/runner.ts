// The auditor's side of the queue.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { NeurandError } from '../../../core/error.ts';
import { VERSION } from '../../../files/version.ts';
import type { Task, TaskRunner } from '../task.ts';
import { describeAddress, redisError } from './address.ts';
import { ByteBudget } from './byte-budget.ts';
import { BEATS_PER_LEASE, type Link } from './link.ts';
import { decode, encode, jobIdOf, type Reply, repliesKey, taskKey } from './messages.ts';
import { liveWorkers, type WorkerEntry } from './roster.ts';
import { MOST_THREADS, MOST_TRIES } from './settings.ts';

/** Of one auditor's tasks at once. All the predictors of a model audit at full effort fit, so none waits for room. */
const MOST_BYTES_IN_REDIS: number = 256 * 2 ** 20;
const ROSTER_POLL_MS = 100;

interface SentJob {
  /** With no reply when the job is lost. */
  settle(reply?: Reply): void;
  isQueued: boolean;
  wasMissing: boolean;
}

export class QueueRunner implements TaskRunner {
  readonly #link: Link;
  readonly #id: string = randomUUID();
  readonly #budget: ByteBudget = new ByteBudget(MOST_BYTES_IN_REDIS);
  readonly #jobs: Map<string, SentJob> = new Map();
  #serial: number = 0;
  #workers: WorkerEntry[] = [];
  #beatsWithoutWorkers: number = 0;
  #stopped: Error | undefined;
  #closed: Promise<void> | undefined;

  constructor(link: Link) {
    this.#link = link;
  }

  /** Follows the workers as they come and go. */
  get concurrency(): number {
    return Math.max(1, Math.min(this.#threads, MOST_THREADS));
  }

  /** Waits a little for a worker, since one may have been started together with the audit. */
  async start(): Promise<void> {
    const link = this.#link;
    link.lost.catch((error) => this.#stop(error));
    link.startHeartbeat(() => this.#beat());
    const deadline = performance.now() + 2 * link.beatMs;
    while (true) {
      this.#workers = await Promise.race([this.#ask(liveWorkers(link.control)), link.lost]);
      if (this.#threads > 0) break;
      if (performance.now() > deadline) throw this.#noWorkerError();
      await sleep(ROSTER_POLL_MS);
    }
    this.#receiveReplies().catch((error) => this.#stop(error));
  }

  run(task: Task): Promise<unknown> {
    return this.#budget.hold(
      () => encode(task),
      async (message) => {
        for (let tries = 0; tries < MOST_TRIES; tries++) {
          const reply = await this.#send(message);
          if (reply && 'failure' in reply) throw new NeurandError(reply.failure.code, reply.failure.message);
          if (reply) return reply.result;
        }
        throw this.#stopped ?? redisError(this.#link.address, `lost a ${task.stage} task ${MOST_TRIES} times`);
      },
    );
  }

  close(): Promise<void> {
    this.#stop(new NeurandError('CANCELLED', 'the queue runner is closed'));
    // What cannot be removed now expires.
    this.#closed ??= Promise.race([this.#link.lost, this.#cleanUp()])
      .catch(() => {})
      .finally(() => this.#link.close());
    return this.#closed;
  }

  get #threads(): number {
    return this.#workers.reduce((sum, { version, threads }) => sum + (version === VERSION ? threads : 0), 0);
  }

  #noWorkerError(): NeurandError {
    const others = [...new Set(this.#workers.map(({ version }) => version))];
    const detail = others.length > 0 ? `its workers run ${others.join(' and ')}` : 'start one with `neurand worker`';
    const redis = describeAddress(this.#link.address);
    return new NeurandError('UNAVAILABLE', `${redis} has no worker of neurand ${VERSION}: ${detail}`);
  }

  #ask<Answer>(request: Promise<Answer>): Promise<Answer> {
    return request.catch((error) => Promise.reject(redisError(this.#link.address, 'refused a request', error)));
  }

  #send(message: Buffer): Promise<Reply | undefined> {
    if (this.#stopped) throw this.#stopped;
    const jobId = jobIdOf(this.#id, this.#serial++);
    return new Promise((settle) => {
      const job: SentJob = { settle, isQueued: false, wasMissing: false };
      this.#jobs.set(jobId, job);
      this.#ask(this.#enqueue(jobId, job, message)).catch((error) => this.#stop(error));
    });
  }

  async #enqueue(jobId: string, job: SentJob, message: Buffer): Promise<void> {
    const { data, queue, leaseMs } = this.#link;
    await data.set(taskKey(jobId), message, 'PX', leaseMs);
    if (this.#stopped) return;
    await queue.add('task', {}, { jobId });
    job.isQueued = true;
  }

  #settle(jobId: string, reply?: Reply): void {
    this.#jobs.get(jobId)?.settle(reply);
    this.#jobs.delete(jobId);
  }

  async #receiveReplies(): Promise<void> {
    const inbox = this.#link.connect();
    while (!this.#stopped) {
      const popped = await this.#ask(inbox.blpopBuffer(repliesKey(this.#id), this.#link.leaseMs / 1000));
      const reply = popped && decode<Reply>(popped[1]);
      if (reply) this.#settle(reply.jobId, reply);
    }
  }

  async #beat(): Promise<void> {
    const link = this.#link;
    await Promise.all([...this.#jobs].map(([jobId, job]) => this.#keepAlive(jobId, job)));
    await link.renewBookkeeping([...this.#jobs.keys()]);
    this.#workers = await liveWorkers(link.control);
    this.#beatsWithoutWorkers = this.#threads === 0 && this.#jobs.size > 0 ? this.#beatsWithoutWorkers + 1 : 0;
    if (this.#beatsWithoutWorkers > BEATS_PER_LEASE) this.#stop(this.#noWorkerError());
  }

  /** A job is lost when Redis restarts, or when this process is suspended for longer than a lease. */
  async #keepAlive(jobId: string, job: SentJob): Promise<void> {
    const { control, queue, leaseMs } = this.#link;
    await control.pexpire(taskKey(jobId), leaseMs);
    if (!job.isQueued || (await queue.getJobState(jobId)) !== 'unknown') return;
    // A finished job is missing too, so its reply gets one more beat to arrive.
    if (job.wasMissing) this.#settle(jobId);
    job.wasMissing = true;
  }

  #stop(reason: Error): void {
    this.#stopped ??= reason;
    for (const job of this.#jobs.values()) job.settle();
  }

  /** A worker that finds its task gone stops it. */
  async #cleanUp(): Promise<void> {
    const link = this.#link;
    const jobIds = [...this.#jobs.keys()];
    await link.data.del(repliesKey(this.#id), ...jobIds.map(taskKey));
    await Promise.all(jobIds.map((jobId) => link.queue.remove(jobId)));
    await link.renewBookkeeping(jobIds);
  }
}
