// What the steps of reading a capture hand to each other: bytes become values, and values become symbols.
import { NeurandError } from '../../core/error.ts';
import type { SampleSource, SourceDescription } from '../samples.ts';
import type { ReadingOptions } from './options.ts';

export interface Reading {
  readonly options: ReadingOptions;
  /**
   * How long a decision may wait. A file can be read to its end first. A pipe may be endless, but is fast.
   * A live source may give only a few samples a second.
   */
  readonly pace: 'file' | 'pipe' | 'live';
  readonly notes: string[];
}

export type Alphabet = Pick<SourceDescription, 'bitsPerSample' | 'alphabetSize' | 'lowestValue' | 'inferred'>;

export type Values = Uint8Array | Int8Array | Uint16Array | Int16Array | Uint32Array | Int32Array | Float64Array;

/** Values as the capture wrote them. */
export interface Batch {
  values: Values;
  /** Beside a value of 2^53 or more, which a double rounds, its exact low 32 bits. */
  lowWords?: Uint32Array;
  /** Set for values in a kernel's memory. It and they last only until the next batch is asked for. */
  lineOf?(index: number): number;
  /** Set where the decoder can give nothing outside the alphabet, to spare the check. */
  isInRange?: boolean;
}

export type Written = Pick<SampleSource, 'written' | 'isWrittenWhole'>;

export interface ValueStream extends Written, Pick<SampleSource, 'tokens'> {
  format: string;
  batches: AsyncIterable<Batch>;
  /** Left out when only a survey of the values can tell. */
  alphabet?: Alphabet;
  /** Whether to survey only the start even of a file. Binary words are too many to keep for a second pass. */
  settlesEarly?: boolean;
  /** Set for 64-bit words whose unused bits count against the source. */
  isFullWidth?: boolean;
  /** How many values each row holds, if that is one number above 1. */
  rowLength?: number;
}

export const NO_SAMPLES = 'the capture is empty: it holds no samples';

export function badCapture(message: string): NeurandError {
  return new NeurandError('INVALID_INPUT', message);
}

/** Where a value stands, for a message. `samplesBefore` counts those of earlier batches. */
export function placeOf({ lineOf }: Batch, index: number, samplesBefore: number): string {
  return lineOf === undefined ? `sample ${samplesBefore + index + 1}` : `line ${lineOf(index)}`;
}
