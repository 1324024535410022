import { checkInteger } from '../src/core/arguments.ts';
import { invalidArgument, NeurandError } from '../src/core/error.ts';

/** Timers overflow past this. */
const MAX_TIMEOUT_MS: number = 2 ** 31 - 1;

export interface CallOptions {
  signal?: AbortSignal;
  /** A deadline for the whole call, streams and retries included. */
  timeoutMs?: number;
  /** Told of each failure that is followed by another try, and of the wait before that. */
  onRetry?: (failure: NeurandError, waitMs: number) => void;
}

export const CALL_OPTIONS: string[] = ['signal', 'timeoutMs', 'onRetry'];

/** Calls share one listener on each signal, since Node warns of a leak past ten. */
const abortHandlers: WeakMap<AbortSignal, Set<() => void>> = new WeakMap();

function handlersOf(signal: AbortSignal): Set<() => void> {
  const known = abortHandlers.get(signal);
  if (known) return known;
  const handlers = new Set<() => void>();
  signal.addEventListener('abort', () => {
    for (const handler of handlers) handler();
  });
  abortHandlers.set(signal, handlers);
  return handlers;
}

export function checkDuration(name: string, milliseconds: number, least: number = 1): void {
  checkInteger(name, typeof milliseconds === 'number' ? Math.ceil(milliseconds) : milliseconds, least, MAX_TIMEOUT_MS);
}

export function checkCallback(name: string, callback: unknown): void {
  if (callback !== undefined && typeof callback !== 'function') throw invalidArgument(name, 'a function');
}

function cancelledBy(signal: AbortSignal): NeurandError {
  const isTimeout = signal.reason?.name === 'TimeoutError' || signal.reason?.code === 'DEADLINE_EXCEEDED';
  return new NeurandError(isTimeout ? 'DEADLINE_EXCEEDED' : 'CANCELLED', 'the call was aborted', {
    cause: signal.reason,
  });
}

/** Throws if a call with these options must not start. */
export function checkCallOptions({ signal, timeoutMs, onRetry }: CallOptions): void {
  checkCallback('onRetry', onRetry);
  if (timeoutMs !== undefined) checkDuration('timeoutMs', timeoutMs);
  if (signal === undefined) return;
  if (!(signal instanceof AbortSignal)) throw invalidArgument('signal', 'an AbortSignal');
  if (signal.aborted) throw cancelledBy(signal);
}

/** Holds one call to its caller's signal and deadline: it calls `stop` when either says so, until `end`. */
export class Call {
  readonly #options: CallOptions;
  readonly #stop: (error: unknown) => void;
  readonly #deadline: number = Number.POSITIVE_INFINITY;
  readonly #timer: ReturnType<typeof setTimeout> | undefined;
  #lastFailure: NeurandError | undefined;

  constructor(options: CallOptions, stop: (error: unknown) => void) {
    const { signal, timeoutMs } = options;
    this.#options = { signal, timeoutMs, onRetry: options.onRetry };
    this.#stop = stop;
    if (signal) handlersOf(signal).add(this.#onAbort);
    if (timeoutMs === undefined) return;
    this.#deadline = performance.now() + timeoutMs;
    this.#timer = setTimeout(() => this.#onDeadline(), timeoutMs);
    // Node's timers would keep a process alive for a stream that nobody reads. A browser's are plain numbers.
    this.#timer.unref?.();
  }

  willRetry(failure: NeurandError, waitMs: number): void {
    this.#lastFailure = failure;
    try {
      // The server has said when it will answer, so waiting for an earlier deadline would only hide the reason.
      if (failure.retryAfterMs && performance.now() + waitMs > this.#deadline) throw failure;
      this.#options.onRetry?.(failure, waitMs);
    } catch (error) {
      this.#stop(error);
    }
  }

  end(): void {
    if (this.#options.signal) handlersOf(this.#options.signal).delete(this.#onAbort);
    clearTimeout(this.#timer);
  }

  readonly #onAbort = (): void => this.#stop(cancelledBy(this.#options.signal as AbortSignal));

  #onDeadline(): void {
    const cause = this.#lastFailure;
    const message = `the call took more than ${this.#options.timeoutMs} ms${cause ? `; it last failed with: ${cause.message}` : ''}`;
    this.#stop(new NeurandError('DEADLINE_EXCEEDED', message, cause && { cause }));
  }
}
