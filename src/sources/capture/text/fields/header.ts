// The lines above the samples.
import { LEAST_CHANCE } from '../../../samples.ts';
import { mostCommon, shareOf, tally } from '../../../tallies.ts';
import type { ReadingOptions } from '../../options.ts';
import {
  isFilled,
  isLostValue,
  LEAST_FOR_PATTERN,
  longest,
  MAJORITY,
  shareOfCharacters,
  typicalLines,
  valuesOf,
  withoutHeader,
} from '../lines.ts';
import { kindOf } from './kind.ts';

/** LabVIEW ends the file's header with this line, and then the header of its first segment. */
const END_OF_HEADER = '***End_of_Header***';
/** A line of samples that is longer than this holds more than one number. */
const LONG_RUN = 24;
/** Of a line of base64, which may be of any length. */
const LONGEST_TELLING_RUN = 64;
/** A title is much shorter than the tokens below it, and a token of the usual lengths is not. */
const MOST_TITLE_SHARE_OF_TOKEN = 0.4;
/** Dropping a true first sample costs next to nothing, so this need not be as rare as a false alarm. */
const LEAST_CHANCE_OF_ZERO: number = Math.sqrt(LEAST_CHANCE);

/** pandas titles columns that have no names 0, 1, 2... A lone 0 is a title only if no sample comes near it. */
function isNumberedTitles(line: string, below: string[]): boolean {
  const titles = line
    .trim()
    .replace(/^,/, '')
    .split(/[,;\t]/);
  if (!titles.every((title, index) => title === `${index}`)) return false;
  const values = valuesOf(below);
  // A counter set out in rows opens the same way, and goes on from there.
  if (
    titles.every((_, index) => values[index] === `${titles.length + index}`) &&
    values[titles.length] === `${2 * titles.length}`
  )
    return false;
  if (titles.length > 2) return shareOf(below, (other) => other.trim() === line.trim()) < 1 - MAJORITY;
  const numbers = values.map(Number).filter(Number.isFinite);
  if (numbers.length === 0 || shareOf(values, (value) => value.includes('.')) >= MAJORITY) return values.length > 0;
  const [lowest, highest] = [Math.min(...numbers), Math.max(...numbers)];
  return lowest > 0 && ((highest - lowest + 1) / (highest + 1)) ** numbers.length < LEAST_CHANCE_OF_ZERO;
}

/** Empties the headers that hold numbers, and would pass for samples. */
export function withoutKnownHeader(lines: string[], { skip }: ReadingOptions): string[] {
  const ends = lines.flatMap((line, index) => (line.includes(END_OF_HEADER) ? [index] : []));
  if (ends.length > 0) return withoutHeader(lines, (ends[1] ?? ends[0]) + 1);
  const below = lines.slice(1).filter(isFilled);
  return skip === undefined && below.length >= LEAST_FOR_PATTERN && isNumberedTitles(lines[0], below)
    ? withoutHeader(lines, 1)
    : lines;
}

function isTitle(line: string): boolean {
  const opensList = /[[{]\s*-?\d\w*\s*,/.test(line);
  if (opensList || isLostValue(line) || /^[\w+/=]{40,}$|^[-+]?∞$/.test(line)) return false;
  const letters = line.replace(/\b0[xob](?=[\da-f])|\\x|[^\p{L}\p{N}]/giu, '');
  const opensWithWord =
    /^\W*[a-f]*[g-z]/i.test(line) && valuesOf([line]).filter((value) => /^\d/.test(value)).length < LEAST_FOR_PATTERN;
  const isOneRun = /^\w{16,}$/.test(line);
  return (
    (opensWithWord && !isOneRun && /[g-z]/i.test(letters)) || shareOfCharacters(letters, /[^\p{N}a-f]+/giu) < MAJORITY
  );
}

/** A short number above lines that it does not resemble is their count. Above decimal numbers, only their end can tell. */
function isCountLine(line: string, typical: string[]): boolean {
  const widths = new Set(typical.slice(0, Math.max(typical.length - 1, 1)).map((text) => text.trim().length));
  const isUnlike = (widths.size === 1 && !widths.has(line.length)) || Math.min(...widths) > LONG_RUN;
  return /^[1-9]\d{1,9}$/.test(line) && isUnlike;
}

/** A test for the lines that cannot be samples like the `typical` ones. */
function headerTest(lines: string[], typical: string[]): (line: string) => boolean {
  const kind = kindOf(typical);
  if (kind === 'label') {
    const counts = tally(valuesOf(lines));
    return (line) =>
      valuesOf([line]).some((value) => counts.get(value) === 1) && valuesOf([line]).length < LEAST_FOR_PATTERN;
  }
  if (kind === 'token' || (kind === 'digits' && shareOf(typical, isTitle) >= MAJORITY)) {
    const width = mostCommon(typical.map(({ length }) => length));
    const isEven = typical.length >= LEAST_FOR_PATTERN && typical.slice(0, -1).every(({ length }) => length === width);
    const leastRun = MOST_TITLE_SHARE_OF_TOKEN * Math.min(longest(typical[0].split(/\s+/)), LONGEST_TELLING_RUN);
    const areWords = shareOf(typical, (line) => /^[a-z_ ]+$/i.test(line)) > 1 - MAJORITY;
    return (line) =>
      isEven
        ? line.length !== width
        : longest(line.split(/\s+/)) < leastRun || /\w: /.test(line) || (!areWords && /^[A-Z]?[a-z_ ]+$/.test(line));
  }
  // "ADC" and "A0" are hex numbers only among others.
  const name = kind === 'digits' && /[a-f]/i.test(typical.join('')) ? /^"?(adc|dac)"?$/i : /^"?[a-f]{1,4}\d?"?$/i;
  return (line) => name.test(line) || isTitle(line);
}

/** How many lines come before the samples of a text that is not a table. */
export function countHeaderLines(untrimmed: string[]): number {
  const lines = untrimmed.map((line) => line.trim());
  const typical = typicalLines(lines);
  const isHeader = headerTest(lines, typical);
  const first = lines.findIndex((line) => isFilled(line) && !isHeader(line));
  if (first === -1) return lines.length;
  if (kindOf(typical) !== 'number' && isCountLine(lines[first], typical)) return first + 1;
  // Just below a column's title, "about 5" is a damaged sample.
  const isDamaged =
    first >= 2 && /^"?\w+"?$/.test(lines[first - 2]) && /^"?[a-z]+ [-+]?\d[\d.,]*"?$/.test(lines[first - 1]);
  return isDamaged ? first - 1 : first;
}
