// Decimal digits, each a sample: runs that are too long to be numbers, and the rolls of a die in groups.

import { ENDS_ANYWHERE } from '../../../../kernels/assembly/captures/codes.ts';
import { shareOf } from '../../../tallies.ts';
import type { Reading, ValueStream } from '../../reading.ts';
import { map } from '../../streams.ts';
import type { Fields } from '../fields/index.ts';
import { MOST_DECIMAL_DIGITS, NEARLY_ALL, presentValues } from '../fields/kind.ts';
import { shareOfCharacters } from '../lines.ts';
import { readDigits, refuseLongNumbers } from '../scanners/digits.ts';
import type { TextFormat } from './format.ts';

/** Decimal numbers keep to the digits 1 to 6 for this long once in 10^13 lists. */
const LEAST_ROLLS = 60;
/** Numbers that open with this many different digits range widely, and would use the other digits too. */
const LEAST_FIRST_DIGITS = 4;
const LEAST_MEAN_GROUP = 1.5;

function areDiceInGroups(groups: string[], text: string): boolean {
  const isGrouped = text.length >= Math.max(LEAST_ROLLS, LEAST_MEAN_GROUP * groups.length);
  return isGrouped && /^[1-6]+$/.test(text) && new Set(groups.map(([first]) => first)).size >= LEAST_FIRST_DIGITS;
}

function claims({ cells }: Fields): boolean {
  const groups = presentValues(cells);
  const text = groups.join('');
  const isRun = (group: string): boolean => group.length > MOST_DECIMAL_DIGITS && !/[.e-]/i.test(group);
  return (
    (shareOfCharacters(text, /\D+/g) >= NEARLY_ALL && shareOf(groups, isRun) >= 0.5) || areDiceInGroups(groups, text)
  );
}

function read(fields: Fields, reading: Reading): ValueStream {
  refuseLongNumbers(presentValues(fields.cells), 'digits', reading.options);
  const { bytes } = readDigits(fields, { radix: 10, ending: ENDS_ANYWHERE }, reading);
  return { format: 'digits', batches: map(bytes, (values) => ({ values })) };
}

export const digits: TextFormat = { name: 'digits', claims, read };
