// Runs calls over a client's URLs: stops them on time, and tries again where that can help.

import { type ErrorCode, NeurandError } from '../src/core/error.ts';
import { Attempt } from './attempt.ts';
import { Call, type CallOptions, checkCallOptions } from './call.ts';
import type { Platform } from './platform.ts';
import { Replica } from './replica.ts';
import { Retries } from './retries.ts';
import type { Settings } from './settings.ts';

/** These say nothing against the server. */
const CALLERS_CODES: ErrorCode[] = ['INVALID_ARGUMENT', 'NOT_FOUND', 'CANCELLED'];

export interface Job<Bytes extends Uint8Array, Item> {
  /** Makes one try, for whatever earlier tries left undone. Each item counts as progress. */
  run(attempt: Attempt<Bytes>): AsyncIterable<Item>;
  /** Whether a failure rules out every URL, and not only the one that gave it. */
  isFinal?(failure: NeurandError, wasFruitful: boolean): boolean;
}

function closedError(): NeurandError {
  return new NeurandError('CANCELLED', 'the client is closed');
}

export class Connection<Bytes extends Uint8Array = Uint8Array> {
  readonly #replicas: Replica<Bytes>[];
  readonly #retryForMs: number;
  readonly #idleTimeoutMs: number;
  readonly #stoppers: Set<(error: unknown) => void> = new Set();
  /** Where calls start. */
  #preferred: number = 0;
  #isClosed: boolean = false;

  constructor({ targets, retryForMs, idleTimeoutMs }: Settings, { transports }: Platform<Bytes>) {
    this.#replicas = targets.map((target) => new Replica(target, transports[target.scheme]));
    this.#retryForMs = retryForMs;
    this.#idleTimeoutMs = idleTimeoutMs;
  }

  async *run<Item>(job: Job<Bytes, Item>, { signal, timeoutMs, onRetry }: CallOptions): AsyncGenerator<Item> {
    const options = { signal, timeoutMs, onRetry };
    // Calls share connections, so they are set up off the caller's stack, where no `vm` timeout or full stack cuts in.
    await undefined;
    if (this.#isClosed) throw closedError();
    checkCallOptions(options);
    let index = this.#preferred;
    let attempt = this.#attemptOn(index);
    let stopped: { error: unknown } | undefined;
    const stop = (error: unknown): void => {
      stopped ??= { error };
      this.#fail(attempt, index, error);
    };
    const call = new Call(options, stop);
    this.#stoppers.add(stop);
    const retries = new Retries(this.#replicas.length, this.#retryForMs);
    try {
      for (;;) {
        let wasFruitful = false;
        try {
          for await (const item of job.run(attempt)) {
            wasFruitful = true;
            yield item;
          }
          return;
        } catch (error) {
          if (stopped) throw stopped.error;
          if (!(error instanceof NeurandError)) throw error;
          this.#fail(attempt, index, error);
          const failure = this.#replicas[index].explain(error);
          if (failure.code === 'INVALID_ARGUMENT' || job.isFinal?.(failure, wasFruitful)) throw failure;
          const next = retries.after(index, failure, wasFruitful, performance.now());
          if (!next) throw retries.summary();
          index = next.index;
          attempt = this.#attemptOn(index);
          call.willRetry(failure, next.waitMs);
          await attempt.sleep(next.waitMs);
        }
      }
    } finally {
      call.end();
      this.#stoppers.delete(stop);
      // Cancels the request if the consumer broke out of its loop.
      attempt.end();
    }
  }

  close(): void {
    this.#isClosed = true;
    for (const stop of this.#stoppers) stop(closedError());
    for (const replica of this.#replicas) replica.close();
  }

  #attemptOn(index: number): Attempt<Bytes> {
    return new Attempt(this.#replicas[index], this.#idleTimeoutMs);
  }

  /** A missed deadline counts too, or calls that are shorter than the idle timeout would never leave a frozen server. */
  #fail(attempt: Attempt<Bytes>, index: number, error: unknown): void {
    const isFault = error instanceof NeurandError && !CALLERS_CODES.includes(error.code);
    // A server that is only busy needs no new connection.
    attempt.end(error, isFault && error.code !== 'RESOURCE_EXHAUSTED');
    if (isFault && index === this.#preferred) this.#preferred = (index + 1) % this.#replicas.length;
  }
}
