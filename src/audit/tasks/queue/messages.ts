// What auditors and workers leave for each other in Redis. A BullMQ job is only an id: its data would be JSON, and
// would live until a worker came. So a task and its reply travel beside the job, as bytes that expire.
import { Deserializer, Serializer } from 'node:v8';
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

/** Exactly the copy that a thread gets. `v8.serialize` would hand back typed arrays as views into the message. */
export function encode(value: unknown): Buffer {
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

export function decode<Value>(bytes: Buffer): Value {
  const deserializer = new Deserializer(bytes);
  deserializer.readHeader();
  return deserializer.readValue();
}
