// One token a line: UUIDs, ULIDs, API keys, reset codes. The samples are the characters of their random part.
import { BAD_VALUE, STRAY_IF_BLANK, WRONG_WIDTH } from '../../../../kernels/assembly/captures/codes.ts';
import { counted } from '../../../figures.ts';
import { allocateSymbols } from '../../../samples.ts';
import { shareOf } from '../../../tallies.ts';
import { describeTokens } from '../../../tokens/describe.ts';
import { indexOfPlace, type TokenLayout } from '../../../tokens/layout.ts';
import { learnLayout } from '../../../tokens/learn.ts';
import { type ReadingOptions, setsWidth } from '../../options.ts';
import { type Batch, badCapture, type Reading, type ValueStream } from '../../reading.ts';
import { inferredAlphabet } from '../../samples/alphabet.ts';
import type { Fields } from '../fields/index.ts';
import { areDates, areHex } from '../fields/kind.ts';
import { isFilled, LEAST_FOR_PATTERN, longest, MAJORITY } from '../lines.ts';
import { type FieldBlock, FieldScanner } from '../scanners/field-scanner.ts';
import { refuseWidth } from '../scanners/names.ts';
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

/** Without the quotes and the comma that it has as an item of a list, or the end of a JSON record. */
function bare(cell: string): string {
  const text = cell.trim();
  const isQuoted = text[0] === '"' || text[0] === "'";
  return (isQuoted && /^(["'])(.*)\1[,}]?$/.exec(text)?.[2]) || (text.endsWith('"}') ? text.slice(0, -2) : text);
}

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
  const layout = learnLayout(opening);
  reading.notes.push(...describeTokens(layout));
  const scanner = new FieldScanner(
    fields,
    { expected: 'a token like those above it', straySign: STRAY_IF_BLANK },
    reading,
  );
  const alphabet = inferredAlphabet(layout.alphabet.length);
  const symbolOf = new Int32Array(2 ** 16).fill(-1);
  for (let symbol = 0; symbol < layout.alphabet.length; symbol++) symbolOf[layout.alphabet.charCodeAt(symbol)] = symbol;
  const { sampled, places, isRagged } = layout;

  let shortCount = 0;
  function* readBlock(block: FieldBlock): Generator<Batch> {
    const lines = block.text.toString().split('\n');
    const values = allocateSymbols(alphabet.bitsPerSample, lines.length * sampled.length);
    const refusal = (line: number, problem: number): Error =>
      scanner.refusalAt(block, Buffer.byteLength(lines.slice(0, line).join('\n')) + Math.min(line, 1), problem);
    let count = 0;
    for (let line = 0; line < lines.length; line++) {
      const token = bare(lines[line]);
      if (token.length !== places.length) {
        if (/^[[\],;]*$/.test(token)) continue;
        const isShort = token.length < places.length;
        const isLast = (): boolean => block.isLast && !lines.slice(line + 1).some(isFilled);
        if (!isRagged && !(isShort && isLast())) throw refusal(line, WRONG_WIDTH);
        shortCount += Number(isShort);
        if (isShort) continue;
      }
      for (let index = 0; index < sampled.length; index++) {
        const symbol = symbolOf[token.charCodeAt(indexOfPlace(layout, sampled[index], token.length))];
        if (symbol >= 0) values[count++] = symbol;
        // A clock may reach digits that the opening did not show.
        else if (layout.bits > 0) throw refusal(line, BAD_VALUE);
      }
    }
    yield { values: values.subarray(0, count), isInRange: true };
  }
  async function* batches(): AsyncGenerator<Batch> {
    yield* scanner.scan(readBlock);
    if (shortCount > 0)
      reading.notes.push(`Left out ${counted(shortCount, 'token')} of under ${places.length} characters.`);
  }
  const split = (text: string): string[] =>
    text
      .split('\n')
      .map(bare)
      .filter((token) => !/^[[\],;]*$/.test(token));

  return {
    format: 'tokens',
    alphabet,
    batches: batches(),
    tokens: layout,
    ...scanner.writtenBy(split),
  };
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
  return !isPlainEncoding(opening, learnLayout(opening));
}

export const tokens: TextFormat = { name: 'tokens', claims, read };
