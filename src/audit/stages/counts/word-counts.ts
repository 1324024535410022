// Every histogram of the stage follows from a count of the 16-bit words that the samples make in memory: a pair of
// bytes, a 16-bit sample, or half of a wider one.
import { PIECE_BYTES, tallyKernel } from '../../../kernels/tallies.ts';
import type { Symbols } from '../../../sources/samples.ts';

export const WORDS: number = 2 ** 16;

/** Plain data, so that it can move to a worker. */
export interface WordCounts {
  /** A count for each word. For samples of 32 bits, those of the low halves and then those of the high ones. */
  counts: Float64Array;
  /** The last byte, while it waits for its pair. */
  unpaired?: number;
}

export function noWords(bitsPerSample: number): WordCounts {
  return { counts: new Float64Array(bitsPerSample > 16 ? 2 * WORDS : WORDS) };
}

export function countWords(tally: WordCounts, symbols: Symbols): void {
  const { counts } = tally;
  let bytes = new Uint8Array(symbols.buffer, symbols.byteOffset, symbols.byteLength);
  if (bytes.length === 0) return;
  if (tally.unpaired !== undefined) {
    counts[tally.unpaired + 256 * bytes[0]]++;
    bytes = bytes.subarray(1);
  }
  tally.unpaired = bytes.length % 2 === 1 ? bytes.at(-1) : undefined;

  const kernel = tallyKernel();
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    kernel.countWords(kernel.load(bytes.subarray(start, start + PIECE_BYTES)), counts.length / WORDS);
  }
  const { wordCounts } = kernel;
  for (let word = 0; word < counts.length; word++) counts[word] += wordCounts[word];
  wordCounts.fill(0, 0, counts.length);
}
