// The kernel of `assembly/tallies.ts`, which works on one small piece of its input at a time.
import { loadKernel } from './load.ts';

interface Exports {
  PIECE: WebAssembly.Global;
  WORD_COUNTS: WebAssembly.Global;
  countWords(byteCount: number, tables: number): void;
  countOnes(byteCount: number): number;
  countTransitions(byteCount: number): number;
  fullestWindow(byteCount: number, windowBytes: number, sampleBytes: number): number;
  mayHoldRun(byteCount: number, length: number, sampleBytes: number): number;
}

export const PIECE_BYTES: number = 2 ** 16;

export interface TallyKernel extends Exports {
  /** Both tables. */
  wordCounts: Uint32Array;
  /** Makes these bytes the piece, and returns their number. */
  load(piece: ArrayBufferView): number;
}

let kernel: TallyKernel | undefined;

/** One serves a whole thread, so a caller leaves nothing in it. */
export function tallyKernel(): TallyKernel {
  if (kernel) return kernel;
  const exports = loadKernel<Exports>('tallies');
  const bytes = new Uint8Array(exports.memory.buffer, exports.PIECE.value);
  kernel = {
    ...exports,
    wordCounts: new Uint32Array(exports.memory.buffer, exports.WORD_COUNTS.value, 2 * 2 ** 16),
    load({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
      bytes.set(new Uint8Array(buffer, byteOffset, byteLength));
      return byteLength;
    },
  };
  return kernel;
}
