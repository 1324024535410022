import { setTimeout as sleep } from 'node:timers/promises';
import { FAREWELL_MS } from './limits/open-calls.ts';
import type { Listener, ServerParts } from './listener.ts';

function atMost(milliseconds: number, work: Promise<unknown>): Promise<unknown> {
  return Promise.race([work, sleep(milliseconds, undefined, { ref: false })]);
}

/** Takes at most the delay, the timeout and two seconds. */
export async function drain({ settings, service, calls }: ServerParts, listeners: Listener[]): Promise<void> {
  service.isDraining = true;
  await sleep(settings.drainDelayMs);

  const disconnected = Promise.all(listeners.map((listener) => listener.stopAccepting()));
  for (const { adapter } of listeners) adapter.onDrain?.();
  await atMost(settings.drainTimeoutMs, calls.drain());

  calls.endAll();
  for (const { adapter } of listeners) adapter.onDrained?.();
  await atMost(2 * FAREWELL_MS, disconnected);
}
