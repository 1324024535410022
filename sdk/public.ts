// What both entry points export.
export type { Seed } from './arguments.ts';
export type { CallOptions } from './call.ts';
export { type ErrorCode, NeurandError } from './error.ts';
export type { AuditSummary, GuardHealth, Health, ModelHealth, StoredAudit } from './evidence.ts';
export type { BytesOptions, StreamOptions } from './remote-bytes.ts';
export type { SelfTestOptions } from './remote-evidence.ts';
export type { ClientOptions } from './settings.ts';
export type { ModelInfo } from './wire.ts';
