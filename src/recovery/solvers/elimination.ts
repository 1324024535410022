import { loadKernel } from '../../kernels/load.ts';

interface Kernel {
  SOLUTION: WebAssembly.Global;
  rowBytes: WebAssembly.Global;
  rank: WebAssembly.Global;
  start(unknowns: number): void;
  reserve(rows: number): number;
  absorb(rows: number): number;
  solve(): void;
}

const FIRST_BATCH_ROWS = 192;
/** Large enough that a table of sums pays for itself, and small enough to stay in the processor's cache. */
const MOST_BATCH_ROWS = 768;
/** An instance is slow to make, so it is kept between systems, unless a large one has made it hold this much memory. */
const MOST_KEPT_BYTES: number = 2 ** 23;

let kept: (Kernel & { memory: WebAssembly.Memory }) | undefined;

export interface System<Equation> {
  unknowns: number;
  /** Unless it is the number of unknowns. Once it is reached, the rest of the equations are left unread. */
  fullRank?: number;
  equations: Iterable<Equation>;
  /** Sets an equation's coefficients in the zeroed words from `start`, unknown i being bit i. */
  fill(equation: Equation, words: Int32Array, start: number): void;
}

export interface Solved {
  /** The unknowns, 32 to a word. Those that the equations leave open are zero. */
  words: Uint32Array;
  isDetermined: boolean;
}

/** Solves linear equations over GF(2). Undefined if they contradict each other. */
export function eliminate<Equation extends { parity: number }>(system: System<Equation>): Solved | undefined {
  const { unknowns, fullRank = unknowns, equations, fill } = system;
  const kernel = kept ?? loadKernel<Kernel>('elimination');
  kernel.start(unknowns);
  const rowWords = kernel.rowBytes.value / 4;
  const unread = equations[Symbol.iterator]();
  // Batches start small, since a contradiction often comes early.
  for (let batchRows = FIRST_BATCH_ROWS; ; batchRows = Math.min(MOST_BATCH_ROWS, 2 * batchRows)) {
    const address = kernel.reserve(batchRows);
    kept = kernel.memory.buffer.byteLength > MOST_KEPT_BYTES ? undefined : kernel;
    const words = new Int32Array(kernel.memory.buffer, address, batchRows * rowWords);
    let rows = 0;
    for (; rows < batchRows; rows++) {
      const { done, value } = unread.next();
      if (done) break;
      fill(value, words, rows * rowWords);
      words[rows * rowWords + (unknowns >> 5)] |= value.parity << (unknowns & 31);
    }
    if (!kernel.absorb(rows)) return undefined;
    if (rows < batchRows || kernel.rank.value >= fullRank) break;
  }
  kernel.solve();
  const words = new Uint32Array(kernel.memory.buffer, kernel.SOLUTION.value, Math.ceil(unknowns / 32)).slice();
  return { words, isDetermined: kernel.rank.value >= fullRank };
}
