// 0 and 1, in any grouping.

import { ENDS_ANYWHERE } from '../../../../kernels/assembly/captures/codes.ts';
import { badCapture, type Reading, type ValueStream } from '../../reading.ts';
import { MOST_SAMPLE_BITS } from '../../samples/alphabet.ts';
import { readPacked } from '../../words/packed.ts';
import type { Fields } from '../fields/index.ts';
import { NEARLY_ALL, presentValues } from '../fields/kind.ts';
import { longest, shareOfCharacters } from '../lines.ts';
import { arePaddedSamples, lostLeadingZeros, readDigits, refuseLongNumbers } from '../scanners/digits.ts';
import { readNumbers } from '../scanners/numbers.ts';
import type { TextFormat } from './format.ts';
import { areBitsInHex } from './hex.ts';

/** Single digits may be the calm start of a list of counts, so they are left to be read as numbers. */
const LEAST_MEAN_GROUP = 1.5;
/** Fewer groups than this may all open with 1 by chance. */
const LEAST_GROUPS_WITHOUT_ZEROS = 5;
const WIDEST_NUMBER = 64;

function groupsOf(cells: string[]): string[] {
  return presentValues(cells).map((value) => value.replace(/^0b(?=[01]+$)/, ''));
}

function claims({ cells }: Fields): boolean {
  const groups = groupsOf(cells);
  const digits = groups.join('');
  return (
    shareOfCharacters(digits, /[^01]+/g) >= NEARLY_ALL &&
    digits.length > LEAST_MEAN_GROUP * groups.length &&
    !areBitsInHex(groups)
  );
}

function read(fields: Fields, reading: Reading): ValueStream {
  const { options } = reading;
  const groups = groupsOf(fields.cells);
  const width = longest(groups);
  if (width <= MOST_SAMPLE_BITS && arePaddedSamples(groups, 2, options))
    return readNumbers('bits', fields, { radix: 2, digitCount: width }, reading);
  if (width <= WIDEST_NUMBER && lostLeadingZeros(groups)) {
    const fitsBits = options.bits !== undefined && width <= options.bits + (options.shift ?? 0);
    const isTelling = groups.length >= LEAST_GROUPS_WITHOUT_ZEROS;
    if (fitsBits || (isTelling && (options.bits !== undefined || width > MOST_SAMPLE_BITS)))
      return readNumbers('bits', fields, { radix: 2 }, reading);
    if (isTelling) {
      throw badCapture(
        'the groups of bits differ in width and none opens with 0, so their leading zeros were lost. ' +
          `Give the width with --bits (the longest has ${width}), or --format decimal if they are decimal numbers`,
      );
    }
  }
  refuseLongNumbers(groups, 'bits', options);
  return readPacked('bits', readDigits(fields, { radix: 2, ending: ENDS_ANYWHERE }, reading).bytes, 1, reading);
}

export const bits: TextFormat = { name: 'bits', claims, read };
