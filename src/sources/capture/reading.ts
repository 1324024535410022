// What the stages of reading a capture hand to each other: bytes become values, and values become symbols.
import { NeurandError } from '../../core/error.ts';
import type { SourceDescription } from '../samples.ts';
import type { CaptureFormat, ReadingOptions } from './options.ts';

export interface Reading {
  options: ReadingOptions;
  notes: string[];
  /** Set once all the values are found to lie this far apart, as a converter's volts do. */
  gridStep?: number;
}

export type Alphabet = Pick<SourceDescription, 'bitsPerSample' | 'alphabetSize' | 'lowestValue' | 'inferred'>;

export type Values = Uint8Array | Int8Array | Uint16Array | Int16Array | Uint32Array | Int32Array | Float64Array;

/** Values as the capture wrote them. Doubles, and `lineOf`, last only until the next batch is asked for. */
export interface Batch {
  values: Values;
  lineOf?(index: number): number;
  /** Set where the decoder can give nothing outside the alphabet, to spare the check. */
  isInRange?: boolean;
}

export interface ValueStream {
  format: CaptureFormat;
  batches: AsyncIterable<Batch>;
  /** Left out when only a survey of all the values can tell. */
  alphabet?: Alphabet;
}

export function badCapture(message: string): NeurandError {
  return new NeurandError('INVALID_INPUT', message);
}

/** Where a value stands, for a message. `samplesBefore` counts those of earlier batches. */
export function placeOf({ lineOf }: Batch, index: number, samplesBefore: number): string {
  return lineOf === undefined ? `sample ${samplesBefore + index + 1}` : `line ${lineOf(index)}`;
}
