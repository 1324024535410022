import type { Writable } from 'node:stream';
import { NeurandError } from '../core/error.ts';
import type { Access, Gate } from './access/gate.ts';
import type { Account } from './limits/account.ts';
import type { Timeouts } from './limits/timeouts.ts';
import type { Protocol } from './listener.ts';
import type { CallRecord, Telemetry } from './telemetry/telemetry.ts';

/** An HTTP response, or the HTTP/2 stream of a gRPC call. */
type Channel = Pick<Writable, 'destroyed'> & { on(event: 'close', listener: () => void): unknown; destroy(): unknown };

export interface CallContext {
  gate: Gate;
  timeouts: Timeouts;
  telemetry: Telemetry;
}

/** Shared, since capturing a stack for each call that ends would be wasted. */
const CLIENT_LEFT: NeurandError = new NeurandError('CANCELLED', 'the client left');

/** One request on either protocol, from its arrival until its channel closes. */
export class Call implements CallRecord {
  readonly protocol: Protocol;
  readonly operation: string;
  readonly startedAt: number = performance.now();
  readonly #channel: Channel;
  readonly #context: CallContext;
  #timer: NodeJS.Timeout | undefined;
  #stopper: AbortController | undefined;
  /** Set by `admit`. */
  account!: Account;
  outcome: CallRecord['outcome'] = 'OK';

  constructor(protocol: Protocol, operation: string, channel: Channel, context: CallContext) {
    this.protocol = protocol;
    this.operation = operation;
    this.#channel = channel;
    this.#context = context;
    this.onClose(() => {
      clearTimeout(this.#timer);
      this.#stopper?.abort(CLIENT_LEFT);
      context.telemetry.recordCall(this);
    });
  }

  /** Aborted when work for this call must stop. Made on demand, since it would cost a small request dearly. */
  get signal(): AbortSignal {
    this.#stopper ??= new AbortController();
    if (this.#channel.destroyed) this.#stopper.abort(CLIENT_LEFT);
    return this.#stopper.signal;
  }

  /** The client has `graceMs` to take what it has been sent, and the reason. */
  stop(reason: NeurandError, graceMs: number): void {
    this.#stopper ??= new AbortController();
    this.#stopper.abort(reason);
    this.awaitClient(graceMs);
  }

  admit(access: Access, host: string | undefined, authorization: string | undefined): void {
    this.account = this.#context.gate.admit(access, host, authorization);
  }

  onClose(listener: () => void): void {
    if (this.#channel.destroyed) queueMicrotask(listener);
    else this.#channel.on('close', listener);
  }

  /** The next move is the client's, and it is cut off unless it makes it in time. */
  awaitClient(timeoutMs: number = this.#context.timeouts.readerMs): void {
    clearTimeout(this.#timer);
    if (this.#channel.destroyed) return;
    this.#timer = setTimeout(() => {
      this.outcome = 'DEADLINE_EXCEEDED';
      this.#channel.destroy();
    }, timeoutMs);
  }

  stopWaiting(): void {
    clearTimeout(this.#timer);
  }

  /** Returns what the client may be told. An unexpected error goes to the operator alone. */
  fail(error: unknown): NeurandError {
    const isExpected = error instanceof NeurandError;
    if (!isExpected) this.#context.telemetry.recordFault(this, error);
    const told = isExpected ? error : new NeurandError('INTERNAL', 'the server failed; its log has the cause');
    this.outcome = told.code;
    return told;
  }
}

/** Whole seconds, for the errors that waiting cures. */
export function retryAfter({ code, retryAfterMs = 0 }: NeurandError): string | undefined {
  return code === 'RESOURCE_EXHAUSTED' ? String(Math.max(1, Math.ceil(retryAfterMs / 1000))) : undefined;
}
