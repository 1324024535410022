import { BytePool } from '../src/core/byte-pool.ts';
import type { NeurandError } from '../src/core/error.ts';
import { isBuildingSnapshot } from '../src/core/snapshot.ts';
import { Call, type CallOptions, checkCallOptions } from './call.ts';

const FIRST_FETCH_BYTES: number = 4 * 1024;
const LARGEST_FETCH_BYTES: number = 512 * 1024;
/**
 * A fetch grows only if the last one both came and was used up in this time. So callers on a slow link never wait long,
 * and a light user never spends a token's quota on bytes for much later.
 */
const QUICK_ROUND_MS = 250;

type Fetch = (target: Uint8Array, options: CallOptions) => Promise<void>;

interface Waiter {
  target: Uint8Array;
  filled: number;
  call: Call;
  succeed(): void;
  fail(error: unknown): void;
}

/**
 * Serves small unseeded calls from larger replies, whose size follows demand. It fetches only while
 * a caller waits, so nothing runs in the background to keep a process alive.
 */
export class Prefetcher {
  readonly #fetch: Fetch;
  readonly #waiters: Set<Waiter> = new Set();
  #pool: BytePool = new BytePool(true);
  #fetchBytes: number = FIRST_FETCH_BYTES;
  #lastFetchAt: number = Number.NEGATIVE_INFINITY;
  #fetching: AbortController | undefined;

  constructor(fetch: Fetch) {
    this.#fetch = fetch;
  }

  /** Returns nothing if the pool sufficed, which spares the usual call a promise. */
  fill(target: Uint8Array, options: CallOptions): Promise<void> | undefined {
    const filled = this.#pool.drainInto(target, 0);
    return filled === target.length ? undefined : this.#wait(target, filled, options);
  }

  discard(): void {
    this.#pool.discard();
  }

  async #wait(target: Uint8Array, filled: number, { signal, timeoutMs, onRetry }: CallOptions): Promise<void> {
    const options = { signal, timeoutMs, onRetry };
    // A fetch that a `vm` timeout or a full stack cut short would hang every later call, so leave the caller's stack.
    await undefined;
    checkCallOptions(options);
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        call.end();
        this.#waiters.delete(waiter);
      };
      const succeed = (): void => {
        leave();
        resolve();
      };
      const fail = (error: unknown): void => {
        leave();
        reject(error);
      };
      const call = new Call(options, (error) => {
        fail(error);
        // The fetch is shared, so only the last caller to leave cancels it.
        if (this.#waiters.size === 0) this.#cancelFetch(error);
      });
      const waiter: Waiter = { target, filled, call, succeed, fail };
      this.#waiters.add(waiter);
      // A fetch may have ended since the pool was found empty.
      this.#serveWaiters();
      if (!this.#fetching) void this.#fetchForWaiters();
    });
  }

  #cancelFetch(reason: unknown): void {
    this.#fetching?.abort(reason);
    this.#fetching = undefined;
    this.#fetchBytes = FIRST_FETCH_BYTES;
    this.#lastFetchAt = Number.NEGATIVE_INFINITY;
  }

  #nextFetchBytes(): number {
    const now = performance.now();
    const growth = now - this.#lastFetchAt < QUICK_ROUND_MS ? 2 : 0.5;
    this.#lastFetchAt = now;
    this.#fetchBytes = Math.max(FIRST_FETCH_BYTES, Math.min(growth * this.#fetchBytes, LARGEST_FETCH_BYTES));
    return Math.max(this.#fetchBytes, this.#bytesAwaited());
  }

  /** Counted no further than the largest fetch. */
  #bytesAwaited(): number {
    let total = 0;
    for (const { target, filled } of this.#waiters) {
      total += target.length - filled;
      if (total >= LARGEST_FETCH_BYTES) return LARGEST_FETCH_BYTES;
    }
    return total;
  }

  async #fetchForWaiters(): Promise<void> {
    const fetching = new AbortController();
    this.#fetching = fetching;
    const onRetry = (failure: NeurandError, waitMs: number): void => {
      for (const { call } of this.#waiters) call.willRetry(failure, waitMs);
    };
    try {
      while (this.#waiters.size > 0) {
        const bytes = new Uint8Array(this.#nextFetchBytes());
        await this.#fetch(bytes, { signal: fetching.signal, onRetry });
        if (fetching.signal.aborted) return;
        this.#pool = new BytePool(true, bytes);
        this.#serveWaiters();
        if (isBuildingSnapshot()) this.discard();
      }
    } catch (error) {
      if (fetching.signal.aborted) return;
      for (const waiter of this.#waiters) waiter.fail(error);
    }
    this.#fetching = undefined;
  }

  #serveWaiters(): void {
    for (const waiter of this.#waiters) {
      waiter.filled = this.#pool.drainInto(waiter.target, waiter.filled);
      if (waiter.filled < waiter.target.length) return;
      waiter.succeed();
    }
  }
}
