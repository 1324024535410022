import type { Guard } from '../guard/interface.ts';
import type { StatusSample } from '../pages/status.ts';
import type { Call } from './call.ts';
import { LazyWorker } from './lazy-worker.ts';
import { Turns } from './limits/turns.ts';
import type * as renderers from './pages-worker.ts';
import type { Telemetry } from './telemetry/telemetry.ts';

const SAMPLE_EVERY_MS = 5000;
const KEPT_SAMPLES = 180;

/** Draws on another thread, since plots take longer than any request, and keeps a quarter of an hour for the status page. */
export class Pages {
  readonly #guard: Guard;
  readonly #history: StatusSample[] = [];
  readonly #renderer: LazyWorker<typeof renderers> = new LazyWorker('server/pages-worker.js');
  readonly #turns: Turns = new Turns();
  readonly #sampler: NodeJS.Timeout;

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

  status(call: Call): Promise<string> {
    return this.#turns.take(call.account, call.signal, async () => {
      const audits = await this.#guard.audits();
      return this.#renderer.run('renderStatusPage', {
        health: this.#guard.health(),
        audits,
        history: this.#history,
        now: new Date(),
      });
    });
  }

  audit(id: string, call: Call): Promise<string> {
    return this.#turns.take(call.account, call.signal, async () =>
      this.#renderer.run('renderAuditPage', (await this.#guard.audit(id)).report),
    );
  }

  close(): Promise<void> {
    clearInterval(this.#sampler);
    return this.#renderer.close();
  }
}
