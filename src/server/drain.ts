import { setTimeout as sleep } from 'node:timers/promises';
import { FAREWELL_MS } from './limits/open-calls.ts';
import type { Listener } from './listener.ts';
import type { ServerParts } from './parts.ts';

/** For connections to close, and again for the guard to store what it has. */
const LAST_WAIT_MS: number = 2 * FAREWELL_MS;

function wait(milliseconds: number): Promise<void> {
  return sleep(milliseconds, undefined, { ref: false });
}

/** Every step is bounded, so that nothing can keep the server from stopping. */
export async function drain(
  { settings, service, calls }: ServerParts,
  listeners: Listener[],
  close: () => Promise<void>,
): Promise<void> {
  service.isDraining = true;
  await wait(settings.drainDelayMs);

  const disconnected = Promise.all(listeners.map((listener) => listener.stopAccepting()));
  for (const { adapter } of listeners) adapter.onDrain?.();
  await Promise.race([calls.drain(), wait(settings.drainTimeoutMs)]);

  calls.endAll();
  for (const { adapter } of listeners) adapter.onDrained?.();
  await Promise.race([disconnected, wait(LAST_WAIT_MS)]);
  await Promise.race([close(), wait(LAST_WAIT_MS)]);
}
