import type { ReadingOptions, TextFormatName } from '../../options.ts';
import type { Reading, ValueStream } from '../../reading.ts';
import type { Fields } from '../fields/index.ts';

/** One way of writing samples as text. */
export interface TextFormat {
  name: TextFormatName;
  /** Whether the opening is its own, given that no format before it in the registry has claimed it. */
  claims(fields: Fields, options: ReadingOptions): boolean;
  /** Also called with no claim, when --format names it. */
  read(fields: Fields, reading: Reading): ValueStream | Promise<ValueStream>;
}

/** A format that lays out whole lines itself, and can read only what it claims. */
export interface FramedFormat extends TextFormat {
  /** What it is told by, for the message when --format names it in vain. */
  sign: string;
}
