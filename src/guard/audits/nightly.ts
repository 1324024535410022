// A model is owed an audit when the schedule has fired since the time in its file. So a run that was missed or cut
// short is made up, and servers that share a directory audit each model once between them.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Cron } from 'croner';
import { invalidArgument } from '../../core/error.ts';
import { writeAtomically } from '../../files/write-atomically.ts';
import type { Model } from '../../generator/model.ts';
import type { OnEvent } from '../../sentry/events.ts';
import type { Folders } from '../data-dir.ts';
import type { Auditor } from './auditor.ts';
import { waitForLock } from './lock.ts';

export interface NightlyOptions {
  models: Model[];
  folders: Folders;
  auditor: Auditor;
  isQuarantined(model: Model): boolean;
  onEvent: OnEvent;
  closing: AbortSignal;
}

/** Not yet running. Undefined for `off`. */
export function toSchedule(expression: string): Cron | undefined {
  if (expression === 'off') return undefined;
  try {
    const cron = new Cron(expression);
    // Croner also takes a date, for a single run.
    if (cron.getPattern() && cron.nextRun()) return cron;
  } catch {
    // Refused below.
  }
  throw invalidArgument(
    'the audit schedule',
    '"off" or a cron expression that fires, such as "30 4 * * *"',
    expression,
  );
}

export class Nightly {
  readonly #schedule: Cron;
  readonly #options: NightlyOptions;
  /** Stands in for the files while the disk is full. */
  readonly #coveredUntil: Map<Model, number> = new Map();
  readonly #failures: Map<Model, string> = new Map();
  #running: Promise<void> | undefined;

  constructor(schedule: Cron, options: NightlyOptions) {
    this.#schedule = schedule;
    this.#options = options;
  }

  /** Set while some model's latest audit could not be run to its end. */
  get trouble(): string | undefined {
    return this.#failures.values().next().value;
  }

  get nextAuditAt(): string | undefined {
    return this.#schedule.nextRun()?.toISOString();
  }

  async start(): Promise<void> {
    for (const model of this.#options.models) {
      // A first start has missed nothing.
      if ((await this.#readFile(model)) === undefined) this.#cover(model, new Date());
    }
    this.#schedule.schedule(() => this.#wake());
    this.#wake();
  }

  /** The closing signal must have aborted. */
  async stop(): Promise<void> {
    this.#schedule.stop();
    await this.#running;
  }

  #wake(): void {
    this.#running ??= this.#auditOwed().finally(() => {
      this.#running = undefined;
    });
  }

  async #auditOwed(): Promise<void> {
    const { models, onEvent, closing } = this.#options;
    for (const model of models) {
      try {
        await this.#auditIfOwed(model);
        this.#failures.delete(model);
      } catch (error) {
        if (closing.aborted) return;
        const message = `the nightly audit of ${model.info.name} did not finish: ${(error as Error).message}`;
        this.#failures.set(model, message);
        onEvent({ level: 'error', model: model.info.name, message });
      }
    }
  }

  async #auditIfOwed(model: Model): Promise<void> {
    const { folders, auditor, closing } = this.#options;
    if (!(await this.#isOwed(model))) return;
    const lock = await waitForLock(folders.locks, closing);
    try {
      // Whoever held the lock may have done it.
      if (!(await this.#isOwed(model))) return;
      const startedAt = new Date();
      await auditor.run(model, 'nightly', lock.lost);
      this.#cover(model, startedAt);
    } finally {
      lock.release();
    }
  }

  async #isOwed(model: Model): Promise<boolean> {
    if (this.#options.isQuarantined(model)) return false;
    const stored = await this.#readFile(model);
    const now = Date.now();
    // A damaged time, or one from the future, covers nothing.
    const times = [stored, this.#coveredUntil.get(model)].filter((time) => time !== undefined && time <= now);
    const due = this.#schedule.nextRun(new Date(Math.max(0, ...(times as number[]))));
    return due !== null && due.getTime() <= now;
  }

  #pathOf(model: Model): string {
    return join(this.#options.folders.nightly, model.info.weightsSha256);
  }

  #readFile(model: Model): Promise<number | undefined> {
    return readFile(this.#pathOf(model), 'utf8').then(
      (text) => Date.parse(text.trim()),
      () => undefined,
    );
  }

  #cover(model: Model, until: Date): void {
    this.#coveredUntil.set(model, until.getTime());
    try {
      writeAtomically(this.#pathOf(model), `${until.toISOString()}\n`);
    } catch (error) {
      const message = `the time of the last nightly audit could not be saved (${(error as NodeJS.ErrnoException).code})`;
      this.#options.onEvent({ level: 'warn', model: model.info.name, message });
    }
  }
}
