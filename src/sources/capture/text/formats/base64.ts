// Standard or URL-safe base64: wrapped, in PEM armour, or one message a line.

import { ENDS_ANYWHERE, ENDS_ON_BYTE, ENDS_UNPADDED, PADDING } from '../../../../kernels/assembly/captures/codes.ts';
import { mostCommon, shareOf } from '../../../tallies.ts';
import type { Reading, ValueStream } from '../../reading.ts';
import { readBytes } from '../../words/bytes.ts';
import type { Fields } from '../fields/index.ts';
import { NEARLY_ALL, presentValues } from '../fields/kind.ts';
import { LEAST_FOR_PATTERN, shareOfCharacters } from '../lines.ts';
import { readDigits } from '../scanners/digits.ts';
import type { TextFormat } from './format.ts';
import { evenTokens, WRAPS } from './tokens.ts';

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const URL_SAFE_DIGITS: Record<string, string> = { '+': '-', '/': '_' };
/** Of messages whose last digit must be filled up with zeros. By chance, at most a quarter are. */
const LEAST_SHARE_OF_FILLED_ENDS = 0.95;
/** Base32, base58 and base62 use more different characters than this, and base64 of a stuck source does not. */
const MOST_STUCK_CHARACTERS = 30;

function endingOf(messages: string[]): number {
  const width = mostCommon(messages.map(({ length }) => length));
  if (width % 4 === 0) return ENDS_ON_BYTE;
  const filledDigits = width % 4 === 2 ? /[AQgw]$/ : /[AEIMQUYcgkosw048]$/;
  const isUnpadded =
    width % 4 >= 2 &&
    (messages.length >= LEAST_FOR_PATTERN || messages.every(({ length }) => length === width)) &&
    shareOf(messages, (message) => filledDigits.test(message)) >= LEAST_SHARE_OF_FILLED_ENDS;
  return isUnpadded ? ENDS_UNPADDED : ENDS_ANYWHERE;
}

function claims({ cells, lines }: Fields): boolean {
  const messages = presentValues(cells);
  const text = messages.join('');
  if (shareOfCharacters(text, /[^\w+/=-]+/g) < NEARLY_ALL || text.length < LEAST_FOR_PATTERN * messages.length)
    return false;
  const hasBothCases = /[a-z]/.test(text) && /[A-Z]/.test(text);
  if (/^(.{4})\1{3,}.{0,4}$/.test(text) || lines.some((line) => line.startsWith('-----BEGIN'))) return true;
  // Only its marks tell base64 from base62, and only small letters from base32.
  const isPadded = /[\w+/-]==?$/.test(text.slice(-3));
  if (hasBothCases && (isPadded || /[+/_-]/.test(text))) return true;
  const isWrapped = messages.length > 1 && WRAPS.includes(mostCommon(messages.map(({ length }) => length)));
  return (
    (isWrapped || isPadded) && new Set(text).size <= MOST_STUCK_CHARACTERS && /A/.test(text) && !/^[ACGT]+$/.test(text)
  );
}

async function read(fields: Fields, reading: Reading): Promise<ValueStream> {
  const classes = Array.from(DIGITS, (digit, value): [string, number] => [
    digit + (URL_SAFE_DIGITS[digit] ?? ''),
    value,
  ]);
  const ending = endingOf(presentValues(fields.cells));
  const { bytes, ...written } = readDigits(
    fields,
    { radix: 64, ending, classes: [...classes, ['=', PADDING]] },
    reading,
  );
  return { ...(await readBytes('base64', bytes, reading)), ...written, tokens: evenTokens(fields, reading.options) };
}

export const base64: TextFormat = { name: 'base64', claims, read };
