// What a server says of its own generators. proto/neurand/v1/random.proto describes each field.
import type { ModelInfo } from './contract.ts';

export const HEALTH_STATUSES = ['healthy', 'degraded', 'unavailable'] as const;
export const GUARD_STATES = ['watching', 'unhealthy', 'off'] as const;
export const AUDIT_TRIGGERS = ['nightly', 'self-test', 'command', 'confirmation'] as const;
export const VERDICTS = ['pass', 'fail', 'inconclusive'] as const;

export interface Health {
  status: (typeof HEALTH_STATUSES)[number];
  guard: GuardHealth;
  models: ModelHealth[];
}

export interface GuardHealth {
  state: (typeof GUARD_STATES)[number];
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
  trigger: (typeof AUDIT_TRIGGERS)[number];
  startedAt: string;
  finishedAt: string;
  verdict: (typeof VERDICTS)[number];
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
