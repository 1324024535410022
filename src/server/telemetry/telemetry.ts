// Everything that a request can put in a log or a metric passes through here, and none of it is the client's own text.
import type { Logger } from 'pino';
import type { ErrorCode } from '../../core/error.ts';
import type { ModelInfo } from '../../wire/contract.ts';
import type { Protocol } from '../listener.ts';

export const DURATION_BOUNDS_SECONDS: number[] = [0.0005, 0.002, 0.01, 0.05, 0.25, 1, 10];

/** All that is recorded of a call. */
export interface CallRecord {
  protocol: Protocol;
  /** From a fixed list, since it labels metrics. */
  operation: string;
  outcome: ErrorCode | 'OK';
  startedAt: number;
}

export interface Durations {
  /** The calls within each bound but not the one before. The last is for those beyond every bound. */
  buckets: number[];
  totalSeconds: number;
}

function add<Key>(counts: Map<Key, number>, key: Key, amount: number): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

function noDurations(): Durations {
  return { buckets: Array(DURATION_BOUNDS_SECONDS.length + 1).fill(0), totalSeconds: 0 };
}

/** Plain counts, which cost a request far less than a metrics library's labels do. */
export class Telemetry {
  readonly #log: Logger;
  /** By operation, then by outcome. */
  readonly calls: Record<Protocol, Map<string, Map<string, number>>> = { http: new Map(), grpc: new Map() };
  /** Of single replies only, since a stream lasts as long as its client likes. */
  readonly durations: Record<Protocol, Durations> = { http: noDurations(), grpc: noDurations() };
  readonly bytesByModel: Map<string, number> = new Map();

  constructor(log: Logger) {
    this.#log = log;
  }

  recordBytes({ name }: ModelInfo, byteCount: number): void {
    add(this.bytesByModel, name, byteCount);
  }

  recordCall({ protocol, operation, outcome, startedAt }: CallRecord): void {
    const outcomes = this.calls[protocol].get(operation);
    if (outcomes) add(outcomes, outcome, 1);
    else this.calls[protocol].set(operation, new Map([[outcome, 1]]));

    const seconds = (performance.now() - startedAt) / 1000;
    if (operation === 'GetBytes') {
      const durations = this.durations[protocol];
      durations.buckets[DURATION_BOUNDS_SECONDS.findLastIndex((bound) => bound < seconds) + 1]++;
      durations.totalSeconds += seconds;
    }
    this.#log.debug({ protocol, operation, outcome, seconds }, 'call');
  }

  /** The error's other properties are left out, since a library may keep the request there. */
  recordFault({ protocol, operation }: CallRecord, error: unknown): void {
    this.#log.error({ protocol, operation, stack: (error as Error)?.stack ?? String(error) }, 'a call failed');
  }
}
