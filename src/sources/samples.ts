// What every source hands to the checks: captures, models, classic generators and simulated devices alike.
import type { TokenLayout } from './tokens/layout.ts';

/**
 * Consecutive samples as symbols: a sample's value minus the source's `lowestValue`, in [0, alphabetSize).
 * The array is the narrowest that holds `bitsPerSample`, and the consumer may keep it.
 */
export type Symbols = Uint8Array | Uint16Array | Uint32Array;

/** Values are inferred to have a width unless its samples would keep so far from its ends less often than this. */
export const LEAST_CHANCE = 1e-6;

export const HEAD_SAMPLES = 8;

/** How a source was read. Reports print it, and `--json` carries it as `input`. */
export interface SourceDescription {
  format: string;
  /** The least number of bits that holds every symbol, 1 to 32. */
  bitsPerSample: number;
  /** 2^bitsPerSample, or fewer for sources such as dice. */
  alphabetSize: number;
  /** The value that symbol 0 stands for: -128 for signed bytes, 1 for dice. */
  lowestValue: number;
  /** Whether the width or alphabet came from the data, and not from the format or an option. */
  inferred: boolean;
  /** The end of a sample that comes first in the bit stream. */
  bitOrder: 'msb' | 'lsb';
  /** Up to the first `HEAD_SAMPLES` values, as the source wrote them. */
  head: number[];
  /** Sentences on each choice made, and on everything that was skipped. */
  notes: string[];
}

/** Rows of different values, such as a lottery's or the shuffles of a deck. */
export interface Draws {
  rowLength: number;
  /** How many values there are to draw from. */
  poolSize: number;
  /** Whether each row is sorted, which loses the order of drawing. */
  isSorted: boolean;
}

export interface SampleSource {
  /** Its `notes` are complete once `chunks` has ended; the rest never changes. */
  description: SourceDescription;
  /** Can be read once. Chunk boundaries carry no meaning. */
  chunks: AsyncIterable<Symbols>;
  /** The share read so far, 0 to 1, or undefined when the size is unknown. */
  progress(): number | undefined;
  /**
   * The first values that have been read, exactly as the capture writes them. Left out for packed bytes.
   * They may be secrets, so they are no part of the description.
   */
  written?(most: number): string[];
  /** Whether `written` can give every value that has been read. It keeps only the start of a long capture. */
  isWrittenWhole?(): boolean;
  /** Set if each written value is a token, such as a UUID or a key. The samples then come from its random part. */
  tokens?: TokenLayout;
  /** Set if the written values stand in rows that were drawn without replacement. The samples are the bits they hold. */
  draws?: Draws;
}

export function allocateSymbols(bitsPerSample: number, count: number): Symbols {
  if (bitsPerSample <= 8) return new Uint8Array(count);
  return bitsPerSample <= 16 ? new Uint16Array(count) : new Uint32Array(count);
}
