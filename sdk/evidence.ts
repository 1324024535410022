// What a server says of its own generators. proto/neurand/v1/random.proto describes each field.
import type { ModelInfo } from './wire.ts';

export interface Health {
  status: 'healthy' | 'degraded' | 'unavailable';
  guard: GuardHealth;
  models: ModelHealth[];
}

export interface GuardHealth {
  state: 'watching' | 'unhealthy' | 'off';
  reason?: string;
  restarts: number;
  canaryCaughtAt?: string;
  nextAuditAt?: string;
}

export interface ModelHealth extends ModelInfo {
  quarantine?: { since: string; reason: string };
  margin?: { layers: number; deepestBroken: number };
  scoreBits: number;
  samplesAttacked: number;
}

export interface AuditSummary {
  id: string;
  model: ModelInfo;
  trigger: 'nightly' | 'self-test' | 'command' | 'confirmation';
  startedAt: string;
  finishedAt: string;
  verdict: 'pass' | 'fail' | 'inconclusive';
  summary: string;
}

/** `report` is what `neurand audit --json` prints: an `AuditReport`, where the full package is installed. */
export interface StoredAudit<Report = Record<string, unknown>> extends AuditSummary {
  formatVersion: number;
  report: Report;
}

/** Over HTTP, each is a line of JSON in the reply to POST /v1/self-test. A failure after the first line is the last line. */
export type SelfTestEvent =
  { progress: number } | { audit: StoredAudit } | { error: { code: string; message: string } };
