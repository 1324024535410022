// What the tests of divisibility read.
import { arrayAt } from './kernel.ts';
import type { Layout } from './layout.ts';
import type { Stretch } from './probe.ts';
import { SAMPLES, STREAM, type View } from './views.ts';

/** The samples if they are wider than a byte, and otherwise the stream's 32-bit words. */
export interface Numbers {
  view: View;
  /** How many values they can have. */
  range: number;
  noun: string;
  read(stretch: Stretch): Uint16Array | Uint32Array;
}

export function numbersOf({ wordBytes, alphabetSize }: Layout): Numbers {
  const read = ({ address, bytes }: Stretch): Uint16Array | Uint32Array =>
    wordBytes === 2 ? arrayAt(Uint16Array, address, bytes >> 1) : arrayAt(Uint32Array, address, bytes >> 2);
  return wordBytes === 1
    ? { view: STREAM, range: 2 ** 32, noun: '32-bit word', read }
    : { view: SAMPLES, range: alphabetSize, noun: 'sample', read };
}
