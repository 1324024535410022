// What both entry points export.
export type { Seed } from '../src/core/arguments.ts';
export { type ErrorCode, NeurandError } from '../src/core/error.ts';
export type { ModelInfo } from '../src/wire/contract.ts';
export type { AuditSummary, GuardHealth, Health, ModelHealth, StoredAudit } from '../src/wire/evidence.ts';
export type { CallOptions } from './call.ts';
export type { BytesOptions, StreamOptions } from './remote-bytes.ts';
export type { SelfTestOptions } from './remote-evidence.ts';
export type { ClientOptions } from './settings.ts';
