// Samples that are named by a label or by a single character.

import { invalidArgument } from '../../../../core/error.ts';
import { BAD_VALUE, STRAY_IF_BLANK, STRAY_NEVER } from '../../../../kernels/assembly/captures/codes.ts';
import { sum } from '../../../../math/numbers.ts';
import { allocateSymbols, type Symbols } from '../../../samples.ts';
import { setsWidth } from '../../options.ts';
import type { Batch, Reading, ValueStream } from '../../reading.ts';
import { inferredAlphabet } from '../../samples/alphabet.ts';
import type { Fields } from '../fields/index.ts';
import { isFilled, valuesOf } from '../lines.ts';
import { BLANKS } from './classes.ts';
import { type FieldBlock, FieldScanner } from './field-scanner.ts';
import { rowLengthOf } from './numbers.ts';

export function refuseWidth(what: string, { options }: Reading): void {
  if (setsWidth(options)) throw invalidArgument('--bits, --shift, --low-bits and --quantize', `left out for ${what}`);
}

const NO_MOVE = -1;

/**
 * A machine that spells names byte by byte. Its moves are listed by state and byte. Each holds the next state in its
 * high 16 bits and, if it completes a name, that name's symbol plus 1 in its low ones. State 0 lies between names.
 */
function movesOf(spellings: Map<string, number>, blanks: Buffer, endsAtBlank: boolean): Int32Array {
  const moves = new Int32Array(256 * (1 + sum(Array.from(spellings.keys(), (name) => Buffer.byteLength(name))))).fill(
    NO_MOVE,
  );
  for (const blank of blanks) moves[blank] = 0;
  let stateCount = 1;
  for (const [spelling, symbol] of spellings) {
    const bytes = Buffer.from(spelling);
    let state = 0;
    for (const byte of endsAtBlank ? bytes : bytes.subarray(0, -1)) {
      if (moves[256 * state + byte] === NO_MOVE) moves[256 * state + byte] = stateCount++ << 16;
      state = moves[256 * state + byte] >> 16;
    }
    for (const last of endsAtBlank ? blanks : bytes.subarray(-1)) moves[256 * state + last] = symbol + 1;
  }
  return moves;
}

/** Stops at the end of `text`, or `at` a byte that has no move. */
function spell(
  moves: Int32Array,
  text: Uint8Array,
  firstState: number,
  symbols: Symbols,
): { count: number; state: number; at: number } {
  let [count, state, at] = [0, firstState, 0];
  for (; at < text.length; at++) {
    const move = moves[256 * state + text[at]];
    if (move === NO_MOVE) break;
    // Without a branch, since the names are as unpredictable as the capture.
    symbols[count] = (move & 0xffff) - 1;
    count += ((move & 0xffff) + 0xffff) >> 16;
    state = move >> 16;
  }
  return { count, state, at };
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
  const arePhrases = [...spellings.keys()].some((name) => name.includes(' '));
  const split = (text: string): string[] =>
    arePhrases
      ? text
          .split('\n')
          .filter(isFilled)
          .map((line) => line.trim())
      : valuesOf([text]);
  const rowLength = rowLengthOf(fields, split);
  const scanner = new FieldScanner(
    fields,
    {
      expected: `one of the ${format} above it`,
      straySign: rowLength === 1 && !arePhrases ? STRAY_IF_BLANK : STRAY_NEVER,
    },
    reading,
  );
  const alphabet = inferredAlphabet(new Set(spellings.values()).size);
  const blanks = Buffer.from(`${BLANKS},\n${areCharacters ? '=' : ''}`);
  const moves = movesOf(spellings, blanks, !areCharacters);

  // A block may end within a name.
  let heldState = 0;
  function* read(block: FieldBlock): Generator<Batch> {
    const { text } = block;
    const values = allocateSymbols(alphabet.bitsPerSample, text.length);
    const { count, state, at } = spell(moves, text, heldState, values);
    if (at < text.length) {
      const start = areCharacters ? at : text.subarray(0, at).findLastIndex((byte) => blanks.includes(byte)) + 1;
      throw scanner.refusalAt(block, start, BAD_VALUE);
    }
    heldState = state;
    yield { values: values.subarray(0, count), isInRange: true };
  }
  return {
    format,
    alphabet,
    batches: scanner.scan(read),
    rowLength: areCharacters ? undefined : rowLength,
    ...scanner.writtenBy(split),
  };
}
