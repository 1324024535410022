// The output of xxd, hexdump, od and Wireshark, told by offsets that count the bytes between them.

import { mostCommon, shareOf } from '../../../tallies.ts';
import type { Reading, ValueStream } from '../../reading.ts';
import type { Fields } from '../fields/index.ts';
import { isFilled } from '../lines.ts';
import { type DumpLayout, readDump } from '../scanners/dump.ts';
import type { FramedFormat } from './format.ts';

type WordStyle = [radix: number, digits: number, bytes: number];

/** Every kind of word that those programs print. Decimal words are told by the width of their cells. */
const WORD_STYLES: WordStyle[] = [
  [16, 2, 1],
  [16, 4, 2],
  [16, 8, 4],
  [16, 16, 8],
  [2, 8, 1],
  [8, 3, 1],
  [8, 6, 2],
  [8, 11, 4],
  [10, 3, 1],
  [10, 5, 2],
  [10, 10, 4],
  [10, 20, 8],
  [8, 22, 8],
  // With a place for the sign.
  [10, 4, 1],
  [10, 6, 2],
  [10, 11, 4],
];
/** xxd -g0 prints the bytes of a row as one run. */
const JOINED_STYLES: WordStyle[] = [
  [16, 2, 1],
  [2, 8, 1],
];
const OFFSET: RegExp = /^\s*(?:0x)?([\da-f]{4,16})(:?)(?=\s|$)/i;
const MOST_ROWS = 64;
const LEAST_ROW_BYTES = 4;
/** Of the steps between offsets. One damaged offset spoils two. */
const LEAST_SHARE_OF_TRUE_STEPS = 0.6;

interface Row {
  offset: string;
  hasColon: boolean;
  /** What follows the offset. */
  rest: string;
  followsStar: boolean;
}

function wordsPattern([radix, digits]: WordStyle, areJoined: boolean): RegExp {
  const digit = `[${radix === 16 ? '\\da-f' : `0-${radix - 1}`}]`;
  if (areJoined) return new RegExp(`^ (?:${digit}{${digits}})+(?!\\S)`, 'i');
  // od pads decimal words with blanks, and hexdump -d with zeros.
  if (radix === 10)
    return new RegExp(`^(?:(?=[ \\d-]{${digits}}\\d(?!\\S)) +(?:0|-?[1-9]\\d*))+|^(?: {3}\\d{${digits}}(?!\\S))+`);
  const word = `(?:0x)?${digit}{${digits}}(?!\\S)`;
  // A gap wider than the first opens the column of text, unless it parts two runs of 8 words.
  return new RegExp(`^(\\s+)(?:(?:${word} ){8} (?=(?:${word} ?){8}))?${word}(?:(?: |\\1)${word})*`, 'i');
}

function wordsOf(row: Row, pattern: RegExp): string[] {
  return (pattern.exec(row.rest)?.[0] ?? '').split(/\s+/).filter(Boolean);
}

/** xxd prints words as they lie, unless its column of text shows that -e was given. */
function isXxdLittleEndian(rows: Row[], pattern: RegExp): boolean {
  const shownCount = (isReversed: boolean): number =>
    rows.filter((row) => {
      const words = wordsOf(row, pattern).map((word) => Buffer.from(word.replace(/^0x/i, ''), 'hex'));
      const bytes = Buffer.concat(words.map((word) => (isReversed ? word.reverse() : word)));
      return row.rest.includes(
        bytes
          .toString('latin1')
          .replace(/[^ -~]/g, '.')
          .trim(),
      );
    }).length;
  return shownCount(true) > shownCount(false);
}

function fitStyle(rows: Row[], style: WordStyle, areJoined: boolean): DumpLayout | undefined {
  const [wordRadix, digits, wordBytes] = style;
  const pattern = wordsPattern(style, areJoined);
  const fullRows = rows.length > 2 ? rows.slice(0, -1) : rows.slice(0, 1);
  const countWords = (words: string[]): number => (areJoined ? words.join('').length / digits : words.length);
  const wordCount = mostCommon(fullRows.map((row) => countWords(wordsOf(row, pattern))));
  const rowBytes = wordCount * wordBytes;
  const { hasColon, offset: firstOffset } = rows[0];
  // Row numbers beside one or two small values would pass for offsets.
  const isTiny = rows.length <= 2 && /^0+$/.test(firstOffset);
  if (rowBytes < (isTiny ? 1 : LEAST_ROW_BYTES)) return undefined;

  // od counts in octal and hexdump in hex; only their 16-bit hex words look alike.
  const isOd = !hasColon && firstOffset.length === 7 && !(wordRadix === 16 && wordBytes === 2);
  const offsetRadix = (isOd ? [8, 10, 16] : [16, 8, 10]).find((radix) => {
    if (radix < 16 && rows.some(({ offset }) => /[a-f]/i.test(offset))) return false;
    if (rows.length === 1) return hasColon && /^0+$/.test(firstOffset);
    const isConsistent = (row: Row, index: number): boolean => {
      const step = Number.parseInt(row.offset, radix) - Number.parseInt(rows[index].offset, radix);
      if (row.followsStar) return step > 0 && (step % rowBytes === 0 || !isFilled(row.rest));
      return step === rowBytes || (!isFilled(row.rest) && step > 0 && step < rowBytes);
    };
    const plainSteps = rows.slice(1).map((row, index) => ({ row, fits: isConsistent(row, index) }));
    const telling = plainSteps.filter(({ row }) => !row.followsStar && isFilled(row.rest));
    return shareOf(telling.length > 0 ? telling : plainSteps, ({ fits }) => fits) >= LEAST_SHARE_OF_TRUE_STEPS;
  });
  if (offsetRadix === undefined || (wordCount === 1 && !isTiny && !hasColon)) return undefined;

  const wordsWidth = mostCommon(fullRows.map((row) => pattern.exec(row.rest)?.[0].length ?? 0));
  const isLittleEndian = wordBytes > 1 && (!hasColon || wordRadix === 10 || isXxdLittleEndian(rows, pattern));
  const wordDigits = wordRadix === 10 ? 0 : digits;
  // The last word of a dump of one row may be cut short, and so unmatched.
  const shortWord = isLittleEndian ? /^ +[\da-f]+$/i : /^ [\da-f]+ *$/i;
  const isCutShort = rows.length === 1 && shortWord.test(rows[0].rest.slice(wordsWidth, wordsWidth + 1 + digits));
  return {
    offsetRadix,
    wordRadix,
    wordDigits,
    wordBytes,
    wordsWidth: wordsWidth + (isCutShort ? digits : 0),
    isLittleEndian,
    areJoined,
    isSigned: wordRadix === 10 && rows.some(({ rest }) => / -\d/.test(rest.slice(0, wordsWidth))),
  };
}

function findDump(lines: string[]): { layout: DumpLayout; headerLines: number } | undefined {
  const headerLines = lines.findIndex((line) => OFFSET.test(line));
  const body = headerLines === -1 ? [] : lines.slice(headerLines).filter(isFilled).slice(0, MOST_ROWS);
  const rows = body.flatMap((line, index): Row[] => {
    const match = OFFSET.exec(line);
    if (match === null) return [];
    const followsStar = body[index - 1]?.trim() === '*';
    return [{ offset: match[1], hasColon: match[2] !== '', rest: line.slice(match[0].length), followsStar }];
  });
  if (rows.length === 0 || rows.length < body.length / 2) return undefined;
  // Wireshark's offsets have 4 digits and no colon.
  const [{ hasColon, offset }] = rows;
  const hasOffsets = hasColon || offset.length >= 6 || (rows.length > 2 && /^0+$/.test(offset));
  if (!hasOffsets) return undefined;
  for (const style of [...WORD_STYLES, ...(hasColon ? JOINED_STYLES : [])]) {
    const layout = fitStyle(rows, style, JOINED_STYLES.includes(style));
    if (layout !== undefined) return { layout, headerLines };
  }
  return undefined;
}

function claims({ cells }: Fields): boolean {
  return findDump(cells) !== undefined;
}

function read(fields: Fields, reading: Reading): Promise<ValueStream> {
  const { layout, headerLines } = findDump(fields.cells) as NonNullable<ReturnType<typeof findDump>>;
  return readDump({ ...fields, headerLines }, layout, reading);
}

export const dump: FramedFormat = { name: 'hexdump', sign: 'no offsets count the bytes between them', claims, read };
