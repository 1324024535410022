// Gathers pushed samples into blocks that worker threads read in place. Fresh memory costs more than most tests do,
// so a few blocks are used over and over.
import type { Symbols } from '../sources/samples.ts';
import { sharedSymbols } from '../sources/shared-symbols.ts';

const BLOCK_BYTES: number = 2 ** 22;
/** Reading waits when the stages are this many blocks behind. */
const MOST_BLOCKS = 4;

export class Blocks {
  readonly #bitsPerSample: number;
  readonly #consume: (block: Symbols) => Promise<unknown>;
  readonly #free: Symbols[] = [];
  /** The blocks that were handed out, oldest first. Each resolves when its block is free again. */
  readonly #lent: Promise<void>[] = [];
  #filling: Symbols | undefined;
  #filled: number = 0;

  /** `consume` resolves when it has done with a block. */
  constructor(bitsPerSample: number, consume: (block: Symbols) => Promise<unknown>) {
    this.#bitsPerSample = bitsPerSample;
    this.#consume = consume;
  }

  async push(symbols: Symbols): Promise<void> {
    for (let start = 0; start < symbols.length; ) {
      if (this.#lent.length === MOST_BLOCKS) await this.#lent.shift();
      this.#filling ??= this.#free.pop() ?? sharedSymbols(this.#bitsPerSample, BLOCK_BYTES);
      const taken = symbols.subarray(start, start + this.#filling.length - this.#filled);
      this.#filling.set(taken, this.#filled);
      this.#filled += taken.length;
      start += taken.length;
      if (this.#filled === this.#filling.length) this.#lend();
    }
  }

  /** Resolves when every sample has been consumed. */
  async flush(): Promise<void> {
    this.#lend();
    await Promise.all(this.#lent.splice(0));
  }

  #lend(): void {
    const block = this.#filling;
    if (!block) return;
    const returned = this.#consume(block.subarray(0, this.#filled)).then(() => void this.#free.push(block));
    // A failure is thrown when this block is waited for.
    returned.catch(() => {});
    this.#lent.push(returned);
    this.#filling = undefined;
    this.#filled = 0;
  }
}
