// Everything that a request can put in a log or a metric passes through here, and none of it is the client's own text.
import type { Logger } from 'pino';
import type { ErrorCode } from '../../core/error.ts';
import type { ModelInfo } from '../../wire/contract.ts';
import type { Protocol } from '../listener.ts';
import type { CallMetrics } from './call-metrics.ts';

/** All that is recorded of a call. */
export interface CallRecord {
  protocol: Protocol;
  /** From a fixed list, since it labels metrics. */
  operation: string;
  outcome: ErrorCode | 'OK';
  startedAt: number;
}

export class Telemetry {
  readonly #log: Logger;
  #metrics: Promise<CallMetrics> | undefined;
  readonly bytesByModel: Map<string, number> = new Map();

  constructor(log: Logger) {
    this.#log = log;
  }

  /** Loaded when the first call ends, since prom-client would add a tenth to the time to the first byte. */
  get metrics(): Promise<CallMetrics> {
    this.#metrics ??= import('./call-metrics.ts').then(({ CallMetrics }) => new CallMetrics());
    return this.#metrics;
  }

  recordBytes({ name }: ModelInfo, byteCount: number): void {
    this.bytesByModel.set(name, (this.bytesByModel.get(name) ?? 0) + byteCount);
  }

  recordCall({ protocol, operation, outcome, startedAt }: CallRecord): void {
    const seconds = (performance.now() - startedAt) / 1000;
    this.metrics.then(({ requests, durations }) => {
      requests.inc({ protocol, operation, code: outcome });
      // A stream lasts as long as its client likes.
      if (operation === 'GetBytes') durations.observe({ protocol }, seconds);
    });
    this.#log.debug({ protocol, operation, outcome, seconds }, 'call');
  }

  /** The error's other properties are left out, since a library may keep the request there. */
  recordFault({ protocol, operation }: CallRecord, error: unknown): void {
    this.#log.error({ protocol, operation, stack: (error as Error)?.stack ?? String(error) }, 'a call failed');
  }
}
