import type { AuditOptions } from '../audit/options.ts';
import type { AuditReport } from '../audit/report.ts';
import type { SeededStart } from '../core/arguments.ts';
import type { Model } from '../generator/model.ts';
import type { OnEvent } from '../sentry/events.ts';
import type { AuditSummary, Health, StoredAudit } from '../wire/evidence.ts';

/** Departures from the nightly audit's size and options. */
export interface AuditPlan extends AuditOptions {
  bytes?: number;
}

export interface GuardOptions {
  models: Model[];
  /** Holds the reports and the quarantine. */
  dataDir: string;
  /** The standing adversary's share of one core. 0 stops it. */
  cpuShare: number;
  /** A cron expression, or `off`. */
  auditCron: string;
  /** Is sent a POST when a model is quarantined. */
  webhook?: string;
  /** For nightly audits and self-tests. */
  audit?: Omit<AuditPlan, 'runner' | 'signal' | 'onProgress'>;
  /** A seeded stream by the path that requests take. By default, from `model.network` on this thread. */
  readServed?(modelName: string, start: SeededStart, count: number): Promise<Uint8Array>;
  onEvent: OnEvent;
}

export interface SelfTestOptions {
  signal: AbortSignal;
  onProgress(share: number): void;
}

/** What a server sees of its guard. */
export interface Guard {
  health(): Health;
  /** Aborted, with a QUARANTINED error as its reason, while the model is quarantined. Cheap enough for each request. */
  quarantineSignal(modelName: string): AbortSignal;
  /** Newest first. */
  audits(): Promise<AuditSummary[]>;
  /** Rejects with NOT_FOUND for an unknown id. */
  audit(id: string): Promise<StoredAudit<AuditReport>>;
  /** While another audit runs, rejects with RESOURCE_EXHAUSTED before any progress. */
  selfTest(modelName: string, options: SelfTestOptions): Promise<StoredAudit<AuditReport>>;
  close(): Promise<void>;
}
