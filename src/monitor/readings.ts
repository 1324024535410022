import type { Reading } from './status.ts';

const RATE_EVERY_MS = 1000;
const KEEP_EVERY_MS = 5000;
const KEPT_READINGS = 180;

/** A source's rate, and a quarter of an hour of its figures for the page's charts. */
export class Readings {
  samplesPerSecond: number = 0;
  readonly kept: Reading[] = [];
  #last: { at: number; samples: number } = { at: performance.now(), samples: 0 };
  #keptAt: number = Number.NEGATIVE_INFINITY;

  update(samples: number, figures: Pick<Reading, 'estimate' | 'scoreBits'>): void {
    const at = performance.now();
    if (at - this.#last.at < RATE_EVERY_MS) return;
    this.samplesPerSecond = (1000 * (samples - this.#last.samples)) / (at - this.#last.at);
    this.#last = { at, samples };
    if (at - this.#keptAt < KEEP_EVERY_MS) return;
    this.#keptAt = at;
    this.kept.push({ time: Date.now(), samplesPerSecond: this.samplesPerSecond, ...figures });
    if (this.kept.length > KEPT_READINGS) this.kept.shift();
  }
}
