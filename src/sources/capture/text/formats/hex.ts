// Bytes in hex, bare or with 0x, \x, commas or colons; or hex numbers, if they stand apart or vary in width.

import { BLANK, ENDS_ANYWHERE, ENDS_ON_BYTE } from '../../../../kernels/assembly/captures/codes.ts';
import { mostCommon, shareOf } from '../../../tallies.ts';
import type { ReadingOptions } from '../../options.ts';
import type { Reading, ValueStream } from '../../reading.ts';
import { readBytes } from '../../words/bytes.ts';
import { readPacked } from '../../words/packed.ts';
import type { Fields } from '../fields/index.ts';
import { areHex, presentValues } from '../fields/kind.ts';
import { LEAST_FOR_PATTERN, MAJORITY, splitAll } from '../lines.ts';
import { arePaddedSamples, readDigits } from '../scanners/digits.ts';
import { readNumbers, rowLengthOf } from '../scanners/numbers.ts';
import type { TextFormat } from './format.ts';
import { evenTokens, WRAPS } from './tokens.ts';

/** The digits of 32 and of 64 bits. */
const SAMPLE_DIGITS = 8;
const WIDE_WORD_DIGITS = 16;

/** One bit a byte, as "00 01 01". Pairs of random bits would soon show a "10". */
export function areBitsInHex(values: string[]): boolean {
  return values.length >= 2 * LEAST_FOR_PATTERN && values.every((value) => value === '00' || value === '01');
}

function areNumbers(
  fields: Fields,
  groups: string[],
  width: number,
  isFixed: boolean,
  options: ReadingOptions,
): boolean {
  if (fields.cells.some((cell) => /\w[:-]\w/.test(cell))) return false;
  if (width > SAMPLE_DIGITS) return !isFixed && width <= WIDE_WORD_DIGITS && groups.length >= LEAST_FOR_PATTERN;
  const standApart = rowLengthOf(fields) === 1 || /^0x/i.test(groups[0]) || arePaddedSamples(groups, 16, options);
  return !isFixed || width % 2 === 1 || (width > 2 && standApart);
}

function claims({ cells }: Fields): boolean {
  const values = presentValues(cells);
  const text = values.join('');
  const isBase64OfZeros = /^A+=*$/.test(text) && (text.endsWith('=') || WRAPS.includes(values[0].length));
  return areBitsInHex(values) || (areHex(values) && !isBase64OfZeros);
}

async function read(fields: Fields, reading: Reading): Promise<ValueStream> {
  const { options } = reading;
  const groups = splitAll(fields.cells, /[\s,;|"'[\]{}:-]+|\\x/);
  const widths = groups.map((group) => group.replace(/^0x/i, '').length);
  const width = mostCommon(widths);
  const isFixed = groups.some((group) => /^(0x)?0[\da-f]/i.test(group)) || widths.every((each) => each === width);
  if (areNumbers(fields, groups, width, isFixed, options))
    return readNumbers('hex', fields, { radix: 16, digitCount: isFixed ? width : 0 }, reading);

  // Only even wrapping may part a byte. Ragged lines are bytes printed without their leading zeros.
  const isWrappedWithinBytes = width % 2 === 1 && shareOf(widths.slice(0, -1), (each) => each !== width) < 1 - MAJORITY;
  const ending = isWrappedWithinBytes ? ENDS_ANYWHERE : ENDS_ON_BYTE;
  const { bytes, ...written } = readDigits(fields, { radix: 16, ending, classes: [[':-', BLANK]] }, reading);
  const stream =
    (options.bits ?? 8) > 8 ? readPacked('hex', bytes, 8, reading) : await readBytes('hex', bytes, reading);
  return { ...stream, ...written, tokens: evenTokens(fields, options) };
}

export const hex: TextFormat = { name: 'hex', claims, read };
