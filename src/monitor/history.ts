import { allocateSymbols, type Symbols } from '../sources/samples.ts';

const KEPT_BYTES: number = 2 ** 24;

/** Samples by their place in the stream, which counts from 0. */
export interface Excerpt {
  firstSample: number;
  samples: Symbols;
}

/** The newest samples of a stream, in a ring of fixed size. */
export class History {
  /** How many have come in all. */
  samples: number = 0;
  readonly #bitsPerSample: number;
  readonly #ring: Symbols;

  constructor(bitsPerSample: number) {
    this.#bitsPerSample = bitsPerSample;
    this.#ring = allocateSymbols(bitsPerSample, KEPT_BYTES / allocateSymbols(bitsPerSample, 0).BYTES_PER_ELEMENT);
  }

  get oldest(): number {
    return Math.max(0, this.samples - this.#ring.length);
  }

  push(symbols: Symbols): void {
    for (let start = 0; start < symbols.length; ) {
      const at = this.samples % this.#ring.length;
      const part = symbols.subarray(start, start + this.#ring.length - at);
      this.#ring.set(part, at);
      start += part.length;
      this.samples += part.length;
    }
  }

  /** A copy of as much of that range as is here. */
  excerpt(from: number, to: number): Excerpt {
    const firstSample = Math.max(from, this.oldest);
    const samples = allocateSymbols(this.#bitsPerSample, Math.max(0, Math.min(to, this.samples) - firstSample));
    const at = firstSample % this.#ring.length;
    const beforeWrap = this.#ring.subarray(at, at + samples.length);
    samples.set(beforeWrap);
    samples.set(this.#ring.subarray(0, samples.length - beforeWrap.length), beforeWrap.length);
    return { firstSample, samples };
  }
}
