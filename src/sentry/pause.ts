import { setTimeout as sleep } from 'node:timers/promises';

/** Waits, but no longer than until the signal aborts. Resolves to whether the caller should go on. */
export function pause(milliseconds: number, signal: AbortSignal): Promise<boolean> {
  return sleep(Math.max(0, milliseconds), true, { signal }).catch(() => false);
}
