import type { AuditSummary, Health, StoredAudit } from '../../sdk/evidence.ts';
import type { AuditReport } from '../audit/report.ts';
import type { Model } from '../generator/model.ts';

/** Something that an operator should be able to read in the log. */
export interface GuardEvent {
  level: 'info' | 'warn' | 'error';
  message: string;
  model?: string;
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
  onEvent(event: GuardEvent): void;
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
  /** Throws RESOURCE_EXHAUSTED at once while another audit runs. */
  selfTest(modelName: string, options: SelfTestOptions): Promise<StoredAudit<AuditReport>>;
  close(): Promise<void>;
}
