import type { Symbols } from '../../sources/samples.ts';
import { sharedSymbols } from '../../sources/shared-symbols.ts';
import type { Layout } from './layout.ts';

/** Collects the samples of one segment. */
export class SegmentBuffer {
  readonly #memory: Symbols;
  #length: number = 0;

  constructor({ bitsPerSample, segmentSamples, wordBytes }: Layout) {
    this.#memory = sharedSymbols(bitsPerSample, segmentSamples * wordBytes);
  }

  get samples(): Symbols {
    return this.#memory.subarray(0, this.#length);
  }

  get isFull(): boolean {
    return this.#length === this.#memory.length;
  }

  /** Copies as many samples as fit, and returns the rest. */
  fill(symbols: Symbols): Symbols {
    const taken = symbols.subarray(0, this.#memory.length - this.#length);
    this.#memory.set(taken, this.#length);
    this.#length += taken.length;
    return symbols.subarray(taken.length);
  }

  clear(): void {
    this.#length = 0;
  }
}
