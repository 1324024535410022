// Runs of any other alphabet, each character a sample: base32, base58, base62, "HTTH", "GATTACA".

import { commonCharacters, completedAlphabet } from '../../../tokens/alphabets.ts';
import { quoted } from '../../quoted.ts';
import type { Reading, ValueStream } from '../../reading.ts';
import type { Fields } from '../fields/index.ts';
import { areDates } from '../fields/kind.ts';
import { shareOfCharacters, valuesOf } from '../lines.ts';
import { readNames } from '../scanners/names.ts';
import type { TextFormat } from './format.ts';

/** The words of prose are shorter. Groups of five come from a few characters, or are tokens. */
const LEAST_MEAN_RUN = 16;
const MOST_CHARACTERS_OF_GROUPS = 6;
/** Of the characters. More marks than this are some structure that was not understood. */
const LEAST_SHARE_OF_LETTERS = 0.9;
const MOST_CHARACTERS = 256;

function claims({ cells }: Fields): boolean {
  const runs = valuesOf(cells);
  const text = runs.join('');
  const size = new Set(text).size;
  const areRuns = text.length >= LEAST_MEAN_RUN * (size <= MOST_CHARACTERS_OF_GROUPS ? 1 : runs.length);
  return (
    areRuns &&
    size <= MOST_CHARACTERS &&
    shareOfCharacters(text, /[^\p{L}\d]+/gu) >= LEAST_SHARE_OF_LETTERS &&
    !areDates(cells)
  );
}

function read(fields: Fields, reading: Reading): ValueStream {
  const text = valuesOf(fields.cells).join('').replaceAll('=', '');
  const alphabet = completedAlphabet(commonCharacters(text).slice(0, MOST_CHARACTERS), text.length);
  reading.notes.push(`Read each character as one of the ${[...alphabet].length} in ${quoted(alphabet)}.`);
  return readNames(
    'characters',
    fields,
    new Map(Array.from(alphabet, (character, symbol) => [character, symbol])),
    reading,
  );
}

export const characters: TextFormat = { name: 'characters', claims, read };
