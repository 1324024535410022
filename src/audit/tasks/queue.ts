import { checkInteger, checkOptionNames } from '../../core/arguments.ts';
import { Link } from './queue/link.ts';
import { QueueRunner } from './queue/runner.ts';
import { DEFAULT_LEASE_MS, LEAST_LEASE_MS, MOST_LEASE_MS } from './queue/settings.ts';
import type { TaskRunner } from './task.ts';

export interface QueueOptions {
  /** How long to wait for a silent Redis or for missing workers, and how long tasks outlive this process. */
  leaseMs?: number;
}

/**
 * Runs tasks on the `neurand worker` processes of this version that share the Redis at `url`. The password may also
 * be given as `NEURAND_QUEUE_PASSWORD`. The runner keeps the process alive until it is closed.
 */
export async function createQueueRunner(url: string, options: QueueOptions = {}): Promise<TaskRunner> {
  checkOptionNames(options, ['leaseMs']);
  const { leaseMs = DEFAULT_LEASE_MS } = options;
  checkInteger('leaseMs', leaseMs, LEAST_LEASE_MS, MOST_LEASE_MS);
  const runner = new QueueRunner(await Link.open(url, leaseMs));
  try {
    await runner.start();
    return runner;
  } catch (error) {
    await runner.close();
    throw error;
  }
}
