// The mean of each stretch of the whole input, which shows when a source went wrong.
import type { Symbols } from '../../sources/samples.ts';
import { type Band, normalBand } from './bands.ts';

const MOST_STRETCHES = 256;
/** Enough for a mean to be close to normal. */
const LEAST_STRETCH_SAMPLES = 32;
const LEAST_STRETCHES = 4;

export interface Drift {
  /** The last stretch also holds the samples left over. */
  stretchSamples: number;
  means: number[];
  /** For the same samples in a random order. */
  band: Band;
}

/** Whenever the stretches run out, neighbours are joined. So the input's size need not be known, and costs no memory. */
export class DriftTally {
  readonly #sums: Float64Array = new Float64Array(MOST_STRETCHES);
  #stretchSamples: number = LEAST_STRETCH_SAMPLES;
  #samples: number = 0;
  #squares: number = 0;
  /** Sums are taken from the first sample, so that a wide source's offset does not drown its variance. */
  #origin: number = 0;

  push(symbols: Symbols): void {
    if (this.#samples === 0) this.#origin = symbols[0];
    for (let start = 0; start < symbols.length; ) {
      if (this.#samples === MOST_STRETCHES * this.#stretchSamples) this.#joinNeighbours();
      const end = start + this.#stretchSamples - (this.#samples % this.#stretchSamples);
      this.#addToStretch(symbols.subarray(start, end));
      start = end;
    }
  }

  finish(lowestValue: number): Drift | null {
    const [samples, stretchSamples, sums] = [this.#samples, this.#stretchSamples, this.#sums];
    const stretches = Math.floor(samples / stretchSamples);
    if (stretches < LEAST_STRETCHES || this.#squares === 0) return null;
    const offset = lowestValue + this.#origin;
    const means = Array.from(sums.subarray(0, stretches - 1), (sum) => offset + sum / stretchSamples);
    const meanFrom = (stretch: number): number =>
      sums.subarray(stretch).reduce((total, sum) => total + sum) / (samples - stretch * stretchSamples);
    const variance = Math.max(0, this.#squares / samples - meanFrom(0) ** 2);
    return {
      stretchSamples,
      means: [...means, offset + meanFrom(stretches - 1)],
      band: normalBand(offset + meanFrom(0), Math.sqrt(variance / stretchSamples), stretches),
    };
  }

  #addToStretch(symbols: Symbols): void {
    const stretch = Math.floor(this.#samples / this.#stretchSamples);
    const origin = this.#origin;
    let sum = this.#sums[stretch];
    let squares = this.#squares;
    for (let index = 0; index < symbols.length; index++) {
      const deviation = symbols[index] - origin;
      sum += deviation;
      squares += deviation * deviation;
    }
    this.#sums[stretch] = sum;
    this.#squares = squares;
    this.#samples += symbols.length;
  }

  #joinNeighbours(): void {
    const sums = this.#sums;
    for (let joined = 0; joined < MOST_STRETCHES / 2; joined++) sums[joined] = sums[2 * joined] + sums[2 * joined + 1];
    sums.fill(0, MOST_STRETCHES / 2);
    this.#stretchSamples *= 2;
  }
}
