// Turns flaws into alarms: one for each spell of trouble, saved, announced and posted.
import type { OnEvent } from '../sentry/events.ts';
import { callWebhook, type WebhookTiming } from '../sentry/webhook.ts';
import type { SourceDescription } from '../sources/samples.ts';
import { saveAlarm } from './alarm-files.ts';
import { FLAW_KINDS, type Flaw } from './flaw.ts';
import type { History } from './history.ts';
import type { Alarm, MonitorStatus } from './status.ts';

/** A flaw within this time of the last of its kind belongs to the same spell. */
const SPELL_MS = 60_000;
const SAMPLES_AROUND: number = 2 ** 20;
const LISTED_ALARMS = 20;
/** Shorter than a server's, since the exit waits for it. */
const WEBHOOK_TIMING: WebhookTiming = { timeoutMs: 10_000, retryAfterMs: [1000, 5000] };

export interface AlarmOptions {
  /** What the source is called in messages. */
  source: string;
  /** Holds the saved samples. */
  folder: string;
  webhook?: URL;
  onAlarm(alarm: Alarm): void;
  onEvent: OnEvent;
}

export class Alarms {
  readonly counts = Object.fromEntries(FLAW_KINDS.map((kind) => [kind, 0])) as MonitorStatus['alarmCounts'];
  /** Newest first. */
  latest: Alarm[] = [];
  readonly #options: AlarmOptions;
  readonly #lastSeenAt: Map<Flaw['kind'], number> = new Map();
  #posted: Promise<unknown> = Promise.resolve();

  constructor(options: AlarmOptions) {
    this.#options = options;
  }

  get isActive(): boolean {
    return FLAW_KINDS.some((kind) => this.#isInSpell(kind));
  }

  /** Resolves once the webhook has been told of every alarm, or given up on. */
  get posted(): Promise<unknown> {
    return this.#posted;
  }

  raise({ excerpt, ...flaw }: Flaw, seen?: { history: History; description: SourceDescription }): void {
    const isKnown = this.#isInSpell(flaw.kind);
    this.#lastSeenAt.set(flaw.kind, performance.now());
    if (isKnown) return;
    const { source, folder, webhook, onAlarm, onEvent } = this.#options;
    const alarm: Alarm = { time: new Date().toISOString(), source, ...flaw };
    if (seen) {
      const { history, description } = seen;
      const around = history.excerpt(flaw.firstSample - SAMPLES_AROUND, flaw.endSample + SAMPLES_AROUND);
      try {
        const isGone = excerpt && around.firstSample > excerpt.firstSample;
        alarm.saved = saveAlarm(folder, alarm, isGone ? excerpt : around, description);
      } catch (error) {
        onEvent({
          level: 'error',
          message: `the samples around the alarm were not saved: ${(error as Error).message}`,
        });
      }
    }
    this.counts[flaw.kind]++;
    this.latest = [alarm, ...this.latest].slice(0, LISTED_ALARMS);
    onAlarm(alarm);
    if (!webhook) return;
    const notice = { event: 'alarm', ...alarm, text: `neurand raised an alarm on ${source}. ${flaw.finding}` } as const;
    const posting = callWebhook(webhook, notice, {
      onEvent,
      signal: new AbortController().signal,
      timing: WEBHOOK_TIMING,
    });
    this.#posted = this.#posted.then(() => posting);
  }

  #isInSpell(kind: Flaw['kind']): boolean {
    return performance.now() - (this.#lastSeenAt.get(kind) ?? Number.NEGATIVE_INFINITY) < SPELL_MS;
  }
}
