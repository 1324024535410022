import { deepStrictEqual, ok } from 'node:assert';
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { NeurandError } from '../../../dist/src/core/error.js';
import { openCapture } from '../../../dist/src/sources/capture/index.js';

async function digest(input, options) {
  const { description, chunks } = await openCapture(input, options);
  const { alphabetSize, bitsPerSample, lowestValue, notes } = description;
  ok(alphabetSize >= 2 && alphabetSize <= 2 ** bitsPerSample && bitsPerSample <= 32 && Number.isInteger(lowestValue));
  const hash = createHash('sha1');
  for await (const symbols of chunks) {
    const isFull = alphabetSize === 2 ** (8 * symbols.BYTES_PER_ELEMENT);
    ok(isFull || symbols.every((symbol) => symbol < alphabetSize), 'a symbol is outside the alphabet');
    hash.update(symbols);
  }
  ok(!/\p{C}/u.test(notes.join('')), 'a note could drive a terminal');
  return { description, symbols: hash.digest('hex') };
}

function* piecesOf(bytes, length) {
  for (let start = 0; start < bytes.length; start += length) yield bytes.subarray(start, start + length);
}

/** From a pipe and, with `asFile`, from a file too, which must give the same. */
export async function read({ bytes, options, pieceBytes, asFile }) {
  const piped = await digest(Readable.from(piecesOf(bytes, pieceBytes)), options).catch((error) => error);
  if (piped instanceof Error && !(piped instanceof NeurandError)) throw piped;
  if (asFile) {
    writeFileSync('capture', bytes);
    deepStrictEqual(await digest('capture', options).catch((error) => error), piped);
  }
  if (piped instanceof Error) throw piped;
}
