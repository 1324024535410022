// Keeps audits from overlapping, among all processes that share a data directory. A lock that is no longer renewed
// lapses. For commands only: proper-lockfile listens for the process's signals from the moment that it is imported.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lockSync } from 'proper-lockfile';
import { NeurandError } from '../../core/error.ts';

export const LEASE_MS = 30_000;
const RENEWAL_MS = 2000;
const RETRY_MS = 500;

// Node ignores this signal, so that a write past a file size limit merely fails. The library's listener would make it fatal.
process.on('SIGXFSZ', () => {});

export interface Lock {
  /** Aborts if this process stalled for so long that another took over. */
  lost: AbortSignal;
  release(): void;
}

/** Synchronous, so that two callers in one process never turn each other away. */
export function tryLock(folder: string): Lock | undefined {
  const lost = new AbortController();
  const onCompromised = (cause: Error): void =>
    lost.abort(new NeurandError('UNAVAILABLE', 'the audit lost its lock on the data directory', { cause }));
  try {
    const unlock = lockSync(join(folder, 'audit'), {
      realpath: false,
      stale: LEASE_MS,
      update: RENEWAL_MS,
      onCompromised,
    });
    return { lost: lost.signal, release: () => void (lost.signal.aborted || unlock()) };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ELOCKED') return undefined;
    throw error;
  }
}

export async function waitForLock(folder: string, signal?: AbortSignal): Promise<Lock> {
  for (;;) {
    const lock = tryLock(folder);
    if (lock) return lock;
    await sleep(RETRY_MS, undefined, { signal });
  }
}
