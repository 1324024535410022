import type { Guard } from '../guard/interface.ts';
import type { ServerStatus, StatusSample } from '../pages/status.ts';
import { LazyWorker } from './lazy-worker.ts';
import type { Telemetry } from './telemetry/telemetry.ts';

const SAMPLE_EVERY_MS = 5000;
const KEPT_SAMPLES = 180;

/** Keeps the last quarter of an hour, and draws it on another thread, since the plots take longer than any request. */
export class StatusPage {
  readonly #guard: Guard;
  readonly #history: StatusSample[] = [];
  readonly #renderer: LazyWorker<ServerStatus, string> = new LazyWorker('pages/status.js', 'renderStatusPage');
  readonly #sampler: NodeJS.Timeout;
  #rendering: Promise<string> | undefined;

  constructor(guard: Guard, { bytesByModel }: Telemetry) {
    this.#guard = guard;
    let last = { at: performance.now(), bytes: 0 };
    this.#sampler = setInterval(() => {
      const next = { at: performance.now(), bytes: [...bytesByModel.values()].reduce((sum, count) => sum + count, 0) };
      this.#history.push({
        time: Date.now(),
        bytesPerSecond: (1000 * (next.bytes - last.bytes)) / (next.at - last.at),
        scoreBits: Object.fromEntries(guard.health().models.map(({ name, scoreBits }) => [name, scoreBits])),
      });
      if (this.#history.length > KEPT_SAMPLES) this.#history.shift();
      last = next;
    }, SAMPLE_EVERY_MS).unref();
  }

  /** Viewers who ask during a rendering share it, so no queue forms. */
  html(): Promise<string> {
    this.#rendering ??= this.#render().finally(() => {
      this.#rendering = undefined;
    });
    return this.#rendering;
  }

  close(): Promise<void> {
    clearInterval(this.#sampler);
    return this.#renderer.close();
  }

  async #render(): Promise<string> {
    const audits = await this.#guard.audits();
    return this.#renderer.run({ health: this.#guard.health(), audits, history: this.#history, now: new Date() });
  }
}
