// What auditors and workers leave for each other in Redis. A BullMQ job is only an id: its data would be JSON, and
// would live until a worker came. So a task and its reply travel beside the job, as bytes that expire.
import { deserialize, serialize } from 'node:v8';
import type { ErrorCode } from '../../../core/error.ts';

export const KEY_PREFIX = 'neurand';

export interface Failure {
  code: ErrorCode;
  message: string;
}

export type Reply = { jobId: string } & ({ result: unknown } | { failure: Failure });

export function jobIdOf(auditorId: string, serial: number): string {
  return `${auditorId}.${serial}`;
}

export function auditorOf(jobId: string): string {
  return jobId.split('.')[0];
}

export function taskKey(jobId: string): string {
  return `${KEY_PREFIX}:task:${jobId}`;
}

export function repliesKey(auditorId: string): string {
  return `${KEY_PREFIX}:replies:${auditorId}`;
}

/** Of a typed array it writes only the part in view, and also if that is shared memory. */
export const encode: (value: unknown) => Buffer = serialize;

/** `deserialize` gives typed arrays as views into the message, where a thread gets arrays that own their memory. */
function ownMemory(value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return Uint8Array.prototype.slice.call(value);
  if (typeof value !== 'object' || value === null) return value;
  return Object.assign(value, Object.fromEntries(Object.entries(value).map(([key, part]) => [key, ownMemory(part)])));
}

export function decode<Value>(bytes: Buffer): Value {
  return ownMemory(deserialize(bytes)) as Value;
}
