// The public face of the auditor. It imports only types, so that programs which never audit do not load it.
import type { AuditInput, AuditOptions } from './options.ts';
import type { AuditReport } from './report.ts';
import type { QueueOptions } from './tasks/queue.ts';
import type { TaskRunner } from './tasks/task.ts';

export type { Check, Verdict } from './check.ts';
export type { NumbersInput } from './numbers.ts';
export type { AuditInput, AuditOptions, AuditProgress, ModelInput, ServerInput, SourceInput } from './options.ts';
export type { AuditReport, Coverage } from './report.ts';
export type { StageName } from './stages/registry.ts';
export type { Task } from './tasks/task.ts';
export type { QueueOptions, TaskRunner };

/**
 * Tests a capture (a path, bytes, or a stream such as `process.stdin`), numbers (an array, a typed array or a function
 * that returns them), or a model, local or served, for flaws in its randomness. A perfect source fails at most once in
 * 10,000 audits, and the same input always gives the same report.
 */
export async function audit(input: AuditInput, options?: AuditOptions): Promise<AuditReport> {
  return (await import('./audit.ts')).audit(input, options);
}

/** A `runner` that sends an audit's work to `neurand worker` processes, through the Redis at `url`. Close it when done. */
export async function createQueueRunner(url: string, options?: QueueOptions): Promise<TaskRunner> {
  return (await import('./tasks/queue.ts')).createQueueRunner(url, options);
}
