// One token a line: UUIDs, ULIDs, API keys, reset codes. The samples are the characters of their random part.
import { shareOf } from '../../../tallies.ts';
import { describeTokens } from '../../../tokens/describe.ts';
import type { TokenLayout } from '../../../tokens/layout.ts';
import { learnLayout } from '../../../tokens/learn.ts';
import { uuidVersions } from '../../../tokens/standards.ts';
import { type ReadingOptions, setsWidth } from '../../options.ts';
import { badCapture, type Reading, type ValueStream } from '../../reading.ts';
import type { Fields } from '../fields/index.ts';
import { areDates, areHex } from '../fields/kind.ts';
import { isFilled, LEAST_FOR_PATTERN, longest, MAJORITY } from '../lines.ts';
import { refuseWidth } from '../scanners/names.ts';
import { bare, readTokens } from '../scanners/tokens.ts';
import type { TextFormat } from './format.ts';

/** The lengths of a line of base64 in PEM and in MIME. */
export const WRAPS: number[] = [64, 76];
/** That of `xxd -p`. */
const HEX_WRAP = 60;
const LEAST_LENGTH = 3;
const MOST_LENGTH = 1024;
/** Hex of up to 32 bits is a list of numbers. */
const MOST_DIGITS_OF_NUMBER = 8;
/** Fewer fixed digits at the start of hex may be stuck bits. */
const LEAST_HEX_PREFIX = 4;

function tokensOf({ cells }: Fields): string[] {
  return cells
    .filter(isFilled)
    .map(bare)
    .filter((token) => token.length <= MOST_LENGTH && !/\s/.test(token));
}

function areTokens(fields: Fields, tokens: string[]): boolean {
  const areRuns = tokens.length >= Math.max(LEAST_FOR_PATTERN, MAJORITY * fields.cells.filter(isFilled).length);
  return areRuns && shareOf(tokens, ({ length }) => length >= LEAST_LENGTH) >= MAJORITY;
}

/** Whether hex or base64 spells all of each token, so that its bytes can be judged as they are. */
function isPlainEncoding(tokens: string[], { places, name }: TokenLayout): boolean {
  const random = places.filter(({ role }) => role === 'random');
  const fixedText = places.map(({ role, alphabet }) => (role === 'fixed' ? alphabet[0] : ' ')).join('');
  const hasClock = places.some(({ role }) => role === 'clock');
  if (areHex(tokens)) {
    const text = fixedText.replace(/^0x|\\x|[:,-]/gi, '');
    if (/[^\da-f ]/i.test(text) || name !== undefined) return false;
    if (longest(tokens.map((token) => token.replace(/^0x/i, ''))) <= MOST_DIGITS_OF_NUMBER || random.length === 0)
      return true;
    const isPrefixed = text.indexOf(' ') >= LEAST_HEX_PREFIX && !/ \S/.test(text);
    return (
      !hasClock &&
      !isPrefixed &&
      !tokens.every((token) => /^[^0]\w{16,}$/.test(token) && places.some(({ role }) => role === 'leading'))
    );
  }
  const varying = tokens.map((token) => token.slice(fixedText.search(/ |$/))).join('');
  const isBase64 =
    /^[\w+/=-]*$/.test(varying) &&
    /[a-z]/.test(varying) &&
    /[A-Z]/.test(varying) &&
    (/\+.*\/|\/.*\+|-.*_|_.*-/.test(varying) || /=$/.test(fixedText));
  const isStuckBase64 = random.length === 0 && !hasClock && WRAPS.includes(tokens[0].length);
  return isStuckBase64 || (isBase64 && !hasClock && /^ +=*$/.test(fixedText));
}

/** For hex and base64 whose lines may be keys, so that the audit can say what each is worth. */
export function evenTokens(fields: Fields, options: ReadingOptions): TokenLayout | undefined {
  const tokens = tokensOf(fields);
  if (
    !areTokens(fields, tokens) ||
    setsWidth(options) ||
    tokens.some((token) => token.length !== tokens[0].length || /[,;|]/.test(token))
  )
    return undefined;
  const isWrapped = areHex(tokens) ? tokens[0].length === HEX_WRAP : WRAPS.includes(tokens[0].length);
  return isWrapped ? undefined : learnLayout(tokens);
}

function read(fields: Fields, reading: Reading): ValueStream {
  refuseWidth('tokens', reading);
  const opening = tokensOf(fields);
  if (opening.length === 0)
    throw badCapture(
      `found no tokens: each must stand on a line of its own, with no blank and at most ${MOST_LENGTH} characters`,
    );
  const versions = uuidVersions(opening);
  if (versions.length > 1) {
    throw badCapture(
      `these UUIDs are of the versions ${versions.join(' and ')}, whose layouts differ. Put each version in a file of its own`,
    );
  }
  const layout = learnLayout(opening);
  reading.notes.push(...describeTokens(layout));
  return readTokens(fields, layout, reading);
}

function claims(fields: Fields, options: ReadingOptions): boolean {
  const opening = tokensOf(fields);
  if (!areTokens(fields, opening) || areDates(opening) || (setsWidth(options) && areHex(opening))) return false;
  // Numbers with a unit or a sign of currency would fail as text.
  const isOneLength = opening.every(({ length }) => length === opening[0].length);
  if (
    shareOf(opening, (token) => (isOneLength ? /^\D*\d+[.,]\d+\D*$/ : /^\D{0,2}[\d.,]{1,8}\D*$/).test(token)) >=
    MAJORITY
  )
    return false;
  return uuidVersions(opening).length > 1 || !isPlainEncoding(opening, learnLayout(opening));
}

export const tokens: TextFormat = { name: 'tokens', claims, read };
