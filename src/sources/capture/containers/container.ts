import type { Reading, ValueStream } from '../reading.ts';
import type { Opened } from '../streams.ts';

/** A kind of file that wraps its samples in a header. */
export interface Container {
  /** Matches the opening bytes, taken as Latin-1. */
  signature: RegExp;
  read(opened: Opened, reading: Reading): Promise<ValueStream>;
}
