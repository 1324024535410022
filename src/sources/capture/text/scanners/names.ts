// Samples that are named by a label or by a single character.

import { invalidArgument } from '../../../../core/error.ts';
import { BAD_VALUE, STRAY_IF_BLANK, STRAY_NEVER } from '../../../../kernels/assembly/captures/codes.ts';
import { sum } from '../../../../math/numbers.ts';
import { allocateSymbols } from '../../../samples.ts';
import { setsWidth } from '../../options.ts';
import type { Batch, Reading, ValueStream } from '../../reading.ts';
import { inferredAlphabet } from '../../samples/alphabet.ts';
import type { Fields } from '../fields/index.ts';
import { valuesOf } from '../lines.ts';
import { BLANKS } from './classes.ts';
import { type FieldBlock, FieldScanner } from './field-scanner.ts';
import { rowLengthOf } from './numbers.ts';

export function refuseWidth(what: string, { options }: Reading): void {
  if (setsWidth(options)) throw invalidArgument('--bits, --shift, --low-bits and --quantize', `left out for ${what}`);
}

/** A tree of the spellings' bytes. A node is the start of its 256 branches, and 0 is both the root and no branch. */
function treeOf(spellings: Map<string, number>): { branches: Int32Array; symbolAt: Int32Array } {
  const encoded = Array.from(spellings, ([spelling, symbol]) => ({ bytes: Buffer.from(spelling), symbol }));
  const mostNodes = 1 + sum(encoded.map(({ bytes }) => bytes.length));
  const [branches, symbolAt] = [new Int32Array(256 * mostNodes), new Int32Array(mostNodes).fill(-1)];
  let nodeCount = 1;
  for (const { bytes, symbol } of encoded) {
    let node = 0;
    for (const byte of bytes) node = branches[256 * node + byte] ||= nodeCount++;
    symbolAt[node] = symbol;
  }
  return { branches, symbolAt };
}

/** `spellings` gives each one's symbol. Characters follow each other directly, where labels are parted by blanks. */
export function readNames(
  format: 'labels' | 'characters',
  fields: Fields,
  spellings: Map<string, number>,
  reading: Reading,
): ValueStream {
  refuseWidth(format, reading);
  const areCharacters = format === 'characters';
  const rowLength = rowLengthOf(fields);
  const scanner = new FieldScanner(
    fields,
    { expected: `one of the ${format} above it`, straySign: rowLength === 1 ? STRAY_IF_BLANK : STRAY_NEVER },
    reading,
  );
  const alphabet = inferredAlphabet(new Set(spellings.values()).size);
  const { branches, symbolAt } = treeOf(spellings);
  const isBlank = new Uint8Array(256);
  for (const byte of Buffer.from(`${BLANKS},\n${areCharacters ? '=' : ''}`)) isBlank[byte] = 1;

  // A block may end within a character.
  let heldNode = 0;
  function* read(block: FieldBlock): Generator<Batch> {
    const { text } = block;
    const values = allocateSymbols(alphabet.bitsPerSample, text.length);
    let count = 0;
    let node = heldNode;
    for (let at = 0, start = 0; at < text.length; at++) {
      if (node === 0) start = at;
      const next = branches[256 * node + text[at]];
      const isComplete = areCharacters
        ? symbolAt[next] >= 0
        : next === 0 && isBlank[text[at]] === 1 && symbolAt[node] >= 0;
      if (isComplete) values[count++] = symbolAt[areCharacters ? next : node];
      else if (next === 0 && (node !== 0 || isBlank[text[at]] === 0)) throw scanner.refusalAt(block, start, BAD_VALUE);
      node = isComplete ? 0 : next;
    }
    heldNode = node;
    yield { values: values.subarray(0, count), isInRange: true };
  }
  return {
    format,
    alphabet,
    batches: scanner.scan(read),
    rowLength: areCharacters ? undefined : rowLength,
    ...scanner.writtenBy((text) => valuesOf([text])),
  };
}
