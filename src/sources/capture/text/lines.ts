// A layout is worked out from the lines that open a capture. Like the kernel, each step empties lines and removes none.
import { SOME_BLANK } from '../../../kernels/assembly/captures/codes.ts';
import { shareOf } from '../../tallies.ts';
import type { ReadingOptions } from '../options.ts';
import type { Reading } from '../reading.ts';
import { OPENING_BYTES, peekOpening } from '../streams.ts';
import type { Text } from './decode.ts';

/** Comments, Markdown's fences, PEM's armour, the length below a C array, and GDB's prompts. */
const REMARK_MARKS: string[] = ['#', '//', '```', '-----BEGIN', '-----END', 'unsigned int', '(gdb)', '--Type'];
/** A spreadsheet's errors open like remarks, but stand for lost samples. */
export const SPREADSHEET_ERRORS: string[] = ['#N/A', '#DIV/0!', '#VALUE!', '#REF!', '#NUM!', '#NAME?', '#NULL!'];

const ONE_BLANK: string = String.fromCharCode(SOME_BLANK);

/** Tests on lines go by majority, so that a damaged one is later refused by its number and does not change the layout. */
export const MAJORITY = 0.75;
/** Fewer lines or values than this show no pattern. */
export const LEAST_FOR_PATTERN = 8;
const OPENING_LINES = 2000;
const MOST_TYPICAL_LINES = 400;
/** A line this long is worth a look even though the opening ends within it. */
const LONG_LINE = 1024;

export interface OpenedText {
  lines: string[];
  /** Whether no line follows those. */
  isWhole: boolean;
  /** The whole text, those lines included. */
  text: Text;
}

export async function openText(text: Text, reading: Reading): Promise<OpenedText> {
  const { seen, hasEnded, all } = await peekOpening(text, reading);
  const lines = seen
    .join('')
    .slice(0, OPENING_BYTES)
    .replaceAll('\x1a', ' ')
    .split(/\r\n?|\n/, OPENING_LINES);
  if (hasEnded) return { lines, isWhole: lines.length < OPENING_LINES, text: all };
  const cut = lines.pop() ?? '';
  const lastSeparator = Math.max(...[' ', ',', '\\'].map((separator) => cut.lastIndexOf(separator)));
  // Four digits are whole bytes of hex and of base64.
  if (cut.length >= LONG_LINE || lines.length === 0)
    lines.push(cut.slice(0, lastSeparator > 0 ? lastSeparator : cut.length & ~3));
  return { lines, isWhole: false, text: all };
}

/** The marks that open a remark in this text. Samples may open with one too: "#12: 5", "#ff8800", or a password. */
export function remarkMarksOf(lines: string[]): string[] {
  const filled = lines.filter(isFilled).map((line) => line.trim());
  const isRun = (line: string): boolean => /^\S{6,}$/.test(line) && !/^[-+]?[\d.,;e+-]+$/i.test(line);
  const areRuns = shareOf(filled, isRun) >= MAJORITY;
  return REMARK_MARKS.flatMap((mark) => {
    if (mark !== '#' && mark !== '//') return [mark];
    const opensSamples =
      filled.length >= LEAST_FOR_PATTERN &&
      shareOf(filled, (line) => line.startsWith(mark) && /^\W+ ?[\da-f]/i.test(line)) >= MAJORITY;
    const opensRuns = areRuns && (mark === '//' || filled.some((line) => line.includes(mark, 1)));
    return opensSamples ? [] : opensRuns ? [`${mark}${ONE_BLANK}`] : [mark];
  });
}

export function isRemark(line: string, marks: string[]): boolean {
  const opensWith = (mark: string): boolean => line.trim().startsWith(mark.replace(ONE_BLANK, ' '));
  return marks.some(opensWith) && !SPREADSHEET_ERRORS.some(opensWith);
}

/** What stands in for a lost sample. It counts as data, so that it is refused and not skipped as a title. */
export function isLostValue(text: string): boolean {
  return (
    /^"?([-+]?(nan|inf|infinity|ovf)|n\/?a|null|none|undefined)"?$/i.test(text) || SPREADSHEET_ERRORS.includes(text)
  );
}

export function isFilled(line: string): boolean {
  return /[^\s,;]/.test(line);
}

/** Lines from the later half of the text, where a header has ended. */
export function typicalLines(lines: string[]): string[] {
  const filled = lines.filter(isFilled);
  let charactersLeft = filled.reduce((sum, line) => sum + line.length, 0) / 2;
  let first = filled.length;
  while (charactersLeft > 0 && filled.length - first < MOST_TYPICAL_LINES) charactersLeft -= filled[--first].length;
  return filled.slice(first);
}

export function withoutHeader(lines: string[], headerLines: number): string[] {
  return lines.map((line, index) => (index < headerLines ? '' : line));
}

/** The number in the file of the line at `index` of what `--skip` leaves. */
export function lineNumber(index: number, { skip = 0 }: ReadingOptions): number {
  return skip + index + 1;
}

export function splitAll(lines: string[], separators: RegExp): string[] {
  return lines.join('\n').split(separators).filter(Boolean);
}

/** The values of lines, without the commas, quotes and brackets of a list. */
export function valuesOf(lines: string[]): string[] {
  return splitAll(lines, /[\s,;|"'[\]{}]+/);
}

/** The share of `text` that is left once `others` are taken out. */
export function shareOfCharacters(text: string, others: RegExp): number {
  return text.length === 0 ? 0 : text.replace(others, '').length / text.length;
}

export function longest(texts: string[]): number {
  return texts.reduce((most, { length }) => Math.max(most, length), 0);
}
