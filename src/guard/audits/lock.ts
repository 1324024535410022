// Keeps audits from overlapping, among all processes that share a data directory. Each contender files a claim and
// then looks for others, so of two that race at least one sees the other. A claim that is no longer renewed lapses.
// Process ids would not serve: containers that share a volume do not share them.
import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { NeurandError } from '../../core/error.ts';

export const LEASE_MS = 30_000;
const RENEWAL_MS = 2000;
const LONGEST_RETRY_MS = 1000;

export interface Lock {
  /** Aborts if this process stalled for so long that another took over. */
  lost: AbortSignal;
  release(): void;
}

/** Also clears away lapsed claims. One from the future was made before the clock was set back. */
function hasRival(folder: string, ownClaim?: string): boolean {
  return readdirSync(folder).some((file) => {
    const claim = join(folder, file);
    const stats = statSync(claim, { throwIfNoEntry: false });
    if (claim === ownClaim || !stats?.isFile()) return false;
    if (Math.abs(Date.now() - stats.mtimeMs) < LEASE_MS) return true;
    rmSync(claim, { force: true });
    return false;
  });
}

/** Synchronous, so that two callers in one process never turn each other away. */
export function tryLock(folder: string): Lock | undefined {
  if (hasRival(folder)) return undefined;
  const claim = join(folder, randomUUID());
  writeFileSync(claim, '');
  if (hasRival(folder, claim)) return void rmSync(claim, { force: true });

  const lost = new AbortController();
  const renew = (): Promise<void> =>
    utimes(claim, new Date(), new Date()).catch((cause) =>
      lost.abort(new NeurandError('UNAVAILABLE', 'the audit lost its lock on the data directory', { cause })),
    );
  const timer = setInterval(renew, RENEWAL_MS).unref();
  return {
    lost: lost.signal,
    release(): void {
      clearInterval(timer);
      rmSync(claim, { force: true });
    },
  };
}

export async function waitForLock(folder: string, signal?: AbortSignal): Promise<Lock> {
  for (;;) {
    const lock = tryLock(folder);
    if (lock) return lock;
    // Random, so that two contenders do not keep colliding.
    await sleep(Math.random() * LONGEST_RETRY_MS, undefined, { signal });
  }
}
