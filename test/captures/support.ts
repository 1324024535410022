import { openCapture } from '../../src/sources/capture/index.ts';
import { keystream } from '../support/keystream.ts';

/** Everything that a capture holds: its description, and `values` as the capture wrote them. */
export async function read(input, options) {
  const { description, chunks } = await openCapture(typeof input === 'string' ? Buffer.from(input) : input, options);
  const parts = [];
  for await (const symbols of chunks) parts.push(Array.from(symbols, (symbol) => symbol + description.lowestValue));
  return { ...description, values: parts.flat() };
}

/** Uniform integers in [0, bound). */
export function integers(count, bound, keyNumber = 0) {
  const bytes = keystream(6 * count, keyNumber);
  return Array.from({ length: count }, (_, index) => bytes.readUIntBE(6 * index, 6) % bound);
}

export const lines = (values, write = String) => `${Array.from(values, write).join('\n')}\n`;

export const digits = (value, radix, width) => value.toString(radix).padStart(width, '0');

export function rowsOf(values, width) {
  const all = Array.from(values);
  return Array.from({ length: Math.ceil(all.length / width) }, (_, row) => all.slice(row * width, (row + 1) * width));
}

export const wrap = (text, width) => lines(rowsOf(text, width), (row) => row.join(''));

/** `toEqual` takes seconds on long arrays. Gives -1 when they are equal. */
export function firstDifference(actual, expected) {
  const index = Array.from(expected).findIndex((value, at) => actual[at] !== value);
  return index === -1 && actual.length !== expected.length ? expected.length : index;
}

/** Returns a function that draws an ideal integer below its argument. */
export function drawer(keyNumber = 0) {
  const bytes = keystream(2 ** 20, keyNumber);
  let offset = 0;
  return (bound) => {
    offset = (offset + 5) % (bytes.length - 5);
    return bytes.readUIntBE(offset, 5) % bound;
  };
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const packed = (Type, values) => Buffer.from(Type.from(values).buffer);
