import { NeurandError } from '../src/core/error.ts';
import type { Lease, Replica } from './replica.ts';
import type { Transport } from './transports/transport.ts';

export type Send<Bytes extends Uint8Array, Item> = (
  transport: Transport<Bytes>,
  signal: AbortSignal,
) => AsyncIterable<Item>;

/** One try of a call, on one replica. Whatever it is waiting for, `end` interrupts it. */
export class Attempt<Bytes extends Uint8Array> {
  readonly #replica: Replica<Bytes>;
  readonly #idleTimeoutMs: number;
  readonly #controller: AbortController = new AbortController();
  #lease: Lease<Bytes> | undefined;
  #interrupt: ((reason: unknown) => void) | undefined;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;
  #isAnswered: boolean = false;

  constructor(replica: Replica<Bytes>, idleTimeoutMs: number) {
    this.#replica = replica;
    this.#idleTimeoutMs = idleTimeoutMs;
  }

  sleep(milliseconds: number): Promise<void> {
    let timer: ReturnType<typeof setTimeout>;
    return this.#untilEnded<void>(() => new Promise((wake) => (timer = setTimeout(wake, milliseconds)))).finally(() =>
      clearTimeout(timer),
    );
  }

  /** Sends the request, and yields the reply's items. */
  async *send<Item>(request: Send<Bytes, Item>): AsyncGenerator<Item> {
    const transportModule = await this.#replica.load();
    const { signal } = this.#controller;
    signal.throwIfAborted();
    this.#lease = this.#replica.lease(transportModule);
    const items = request(this.#lease.transport, signal)[Symbol.asyncIterator]();
    for (;;) {
      // Only time spent waiting for the server counts as idle: a slow consumer is no fault.
      this.#idleTimer = setTimeout(() => this.#onIdle(), this.#idleTimeoutMs);
      const { done, value } = await this.#untilEnded(() => items.next()).finally(() => clearTimeout(this.#idleTimer));
      if (done) break;
      yield value;
    }
    this.#isAnswered = true;
  }

  /** Cancels what is left of the request. Only the first call counts. */
  end(reason?: unknown, wasFaulty: boolean = false): void {
    if (!this.#isAnswered) this.#controller.abort(reason);
    this.#interrupt?.(reason);
    this.#lease?.release(wasFaulty);
    this.#lease = undefined;
  }

  #onIdle(): void {
    const queuedUntil = this.#lease?.transport.queuedUntil?.(this.#controller.signal) ?? Number.NEGATIVE_INFINITY;
    const leftMs = queuedUntil + this.#idleTimeoutMs - performance.now();
    if (leftMs > 0) {
      this.#idleTimer = setTimeout(() => this.#onIdle(), leftMs);
      return;
    }
    const message = `no message came from the server in ${this.#idleTimeoutMs} ms`;
    this.end(new NeurandError('DEADLINE_EXCEEDED', message), true);
  }

  /** Not left to the transport, which may notice an abort only once it has connected. */
  #untilEnded<Result>(start: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#controller.signal.throwIfAborted();
      this.#interrupt = reject;
      start().then(resolve, reject);
    });
  }
}
