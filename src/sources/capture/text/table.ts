// Finds the separator, the titles and the column of samples in a table.
import { invalidArgument } from '../../../core/error.ts';
import { badCapture, type Reading } from '../reading.ts';
import { isFilled, isLostValue, mostCommon, quoted, shareOf, typicalLines } from './lines.ts';
import { hasDecimalCommas, type Notation, NUMBER, recognize } from './notation.ts';

const SEPARATOR_NAMES: Record<string, string> = {
  '\t': 'tabs',
  ';': 'semicolons',
  '|': 'bars',
  ',': 'commas',
  ' ': 'spaces',
};
/** Untitled rows of more numbers than this are a list set out in rows; of fewer, channels to choose from. */
const MOST_UNTITLED_CHANNELS = 4;
const LEAST_STEPS_FOR_ORDER = 9;
const LONGEST_ROW = 4096;
const ORDINAL_TITLE: RegExp =
  /^(t|time\w*|date\w*|idx|index|seq\w*|no|nr|row|millis|micros|second|seconds)(?![a-z\d])|^#$/i;
/** As in a log's `x=12`, or in a line of JSON. */
const LABEL: RegExp = /^(?:[a-z_]\w{0,63} {0,8}[:=] {0,8}(?=[-+\d])|\{? ?"?[\w ]{1,64}" ?: ?)/i;

export interface Table {
  separator: string;
  /** From 0. */
  column: number;
  leastFields: number;
  mostFields: number;
  /** Whether the first field of every row is a number or a time. */
  opensWithNumber: boolean;
  /** What stands before the number in each cell, as in "x=12". */
  cellPrefix: string;
  headerLines: number;
  /** The chosen cell of each line. */
  cells: string[];
}

interface Column {
  index: number;
  label: string;
  /** Undefined for text. */
  notation: Notation | undefined;
  cells: string[];
  titles: string[];
}

function splitFields(line: string, separator: string): string[] {
  const pattern =
    separator === ' '
      ? /()((?:"[^"]*")+\S*|\S+)/g
      : new RegExp(`(^|[${separator}])( *(?:"[^"]*")*[^${separator}]*)`, 'g');
  // A leading space keeps an empty first field from being passed over.
  return Array.from(` ${line}`.matchAll(pattern), ([, , field]) =>
    field
      .trim()
      .replace(/^"(.*)"$/, '$1')
      .trim(),
  );
}

function filledCount(fields: string[]): number {
  return fields.findLastIndex(Boolean) + 1;
}

function findSeparator(typical: string[]): string | undefined {
  // In "0,001 0,532" the commas are decimal.
  const isSpaced = typical.every((line) =>
    line
      .trim()
      .split(/ +/)
      .every((field) => NUMBER.test(field) && !field.endsWith(',')),
  );
  const separators = Object.keys(SEPARATOR_NAMES);
  return (isSpaced ? [' ', ','] : separators).find((separator) => {
    const counts = typical.map((line) => splitFields(line, separator).length);
    const usual = mostCommon(counts);
    return usual > 1 && shareOf(counts, (count) => count === usual) >= 0.75;
  });
}

function describeColumns(rows: string[][]): Column[] {
  return Array.from({ length: mostCommon(rows.map(filledCount)) }, (_, index): Column => {
    const label = mostCommon(rows.map((row) => LABEL.exec(row[index] ?? '')?.[0] ?? ''));
    const cells = rows.map((row) => (row[index] ?? '').slice(label.length)).filter(Boolean);
    const titles = label === '' ? [] : [label.replace(/^\W+|\W+$/g, '')];
    return { index, label, notation: recognize(cells), cells, titles };
  }).filter(({ cells }) => cells.length > rows.length / 2);
}

function fits({ index, label, notation, cells }: Column, row: string[]): boolean {
  const cell = (row[index] ?? '').slice(label.length).replace(/^"|"?\}$/g, '');
  if (notation === undefined) return !/^\d/.test(cells[0]) || /^\d/.test(cell);
  if (notation === 'base64') return cell.length > cells[0].length / 2;
  if (notation === 'hex')
    return /^(0x)?[\da-f :]+$/i.test(cell) && (/\d/.test(cell) || cell.length === cells[0].length);
  return isLostValue(cell) || /^[-+−([]?[.,]?\p{N}/u.test(cell);
}

function countHeaderRows(rows: string[][], columns: Column[]): number {
  const anchor = columns.find(({ notation }) => notation !== undefined) ?? columns[0];
  const leading = columns.filter(({ index }) => index <= anchor.index);
  const isFull = (row: string[]): boolean => row.length > columns[columns.length - 1].index;
  const first = rows.findIndex((row) => isFull(row) && leading.every((column) => fits(column, row)));
  if (first < 2) return Math.max(first, 0);
  // A first row of samples that is damaged must not pass for one more line of the header.
  const before = rows[first - 1];
  const hasSamples = columns.some((column) => column.notation !== undefined && fits(column, before));
  return hasSamples && /^$|\d/.test(before[anchor.index] ?? '') ? first - 1 : first;
}

/** Takes titles from the rows just above the samples: groups, names and units, even within a remark. */
function addTitles(header: string[], separator: string, columns: Column[]): void {
  const width = columns[columns.length - 1].index + 1;
  for (const line of header.filter((text) => /\p{L}/u.test(text)).toReversed()) {
    const row = splitFields(line.replace(/^\s*#+\s*(?=\w)/, ''), separator);
    const isTitles =
      columns.every(({ index }) => !NUMBER.test(row[index] ?? '')) && filledCount(row) > (width > 1 ? 1 : 0);
    if (!isTitles || (separator === ' ' ? row.length !== width : row.length < width)) return;
    for (const { index, titles } of columns) if (row[index] !== '') titles.unshift(row[index]);
  }
}

/** From each number of a column to the next. */
function stepsOf({ cells, notation }: Column): number[] {
  if (notation === undefined || notation === 'base64') return [];
  const isHex = cells.every((cell) => /^(0x)?[\da-f]{1,16}$/i.test(cell)) && cells.some((cell) => /[a-fx]/i.test(cell));
  const values = cells
    .map((cell) =>
      isHex
        ? Number.parseInt(cell, 16)
        : Number(
            cell
              .replace(',', '.')
              .replace('−', '-')
              .replace(/[[\]}]/g, ''),
          ),
    )
    .filter(Number.isFinite);
  return values.slice(1).map((value, index) => value - values[index]);
}

/** Whether a column counts or tells the time: it moves one way only, or by one step until it wraps. */
function isOrdered(column: Column): boolean {
  const steps = stepsOf(column);
  if (steps.length < LEAST_STEPS_FOR_ORDER) return steps.length > 1 && steps.every((step) => step === 1);
  const moves = steps.filter((step) => step !== 0);
  const stride = mostCommon(moves);
  const isOneWay = moves.every((step) => step > 0) || moves.every((step) => step < 0);
  return moves.length > 2 && (isOneWay || shareOf(steps, (step) => step === stride) >= 0.75);
}

/** A "time" that falls about as often as it rises is a duration, such as the samples of a jitter source. */
function hasOrdinalTitle(column: Column): boolean {
  const moves = stepsOf(column).filter((step) => step !== 0);
  const wanders = moves.length >= LEAST_STEPS_FOR_ORDER && Math.abs(shareOf(moves, (step) => step > 0) - 0.5) < 0.25;
  return !wanders && column.titles.some((title) => ORDINAL_TITLE.test(title));
}

function nameOf({ index, titles }: Column): string {
  return titles.length === 0 ? `${index + 1}` : `${index + 1} (${titles.map(quoted).join(', ')})`;
}

function listOf(columns: Column[]): string {
  return columns.slice(0, 12).map(nameOf).join(', ') + (columns.length > 12 ? ', ...' : '');
}

function namedColumn(columns: Column[], wanted: string | number): Column {
  const fold = (title: string): string => title.normalize('NFKC').trim().toLowerCase();
  const titled = columns.filter(({ titles }) => titles.some((title) => fold(title) === fold(`${wanted}`)));
  const matches = titled.length > 0 ? titled : columns.filter(({ index }) => `${index + 1}` === `${wanted}`);
  if (matches.length === 1) return matches[0];
  const expected =
    matches.length === 0
      ? `the number or title of one of the columns ${listOf(columns)}`
      : `a number, as the columns ${listOf(matches)} share that title`;
  throw invalidArgument('--column', expected);
}

function sampleColumn(columns: Column[]): Column {
  const isWord = ({ cells, notation }: Column): boolean =>
    notation !== 'decimal' && cells.every((cell) => cell === cells[0] && !/\d/.test(cell));
  let candidates = columns.filter(({ notation }) => notation !== undefined);
  // Each doubt is raised only while it leaves something: a counter or a constant may be what is under test.
  for (const isUnlikely of [isWord, hasOrdinalTitle, isOrdered]) {
    const likely = candidates.filter((column) => !isUnlikely(column));
    if (likely.length > 0) candidates = likely;
  }
  if (candidates.length === 1) {
    const [only] = candidates;
    // The times must not stand in for samples that are written in some unknown way.
    const unread = columns.find(
      ({ notation, cells }) => notation === undefined && new Set(cells).size > 1 && !/\d[:/-]\d/.test(cells[0]),
    );
    if (unread === undefined || !(hasOrdinalTitle(only) || isOrdered(only))) return only;
    const odd = unread.cells.find((cell) => !NUMBER.test(cell)) ?? '';
    throw badCapture(
      `column ${nameOf(only)} only counts or tells the time, and column ${nameOf(unread)} holds ${quoted(odd)}, which is not a number. Choose with --column`,
    );
  }
  const mayBeList = candidates.length === columns.length && columns.every(({ titles }) => titles.length === 0);
  throw badCapture(
    `the columns ${listOf(candidates)} could each hold the samples. Choose one with --column` +
      (mayBeList
        ? ', or give --format decimal to read every number, row by row (with --quantize, a lone comma is a decimal mark)'
        : ''),
  );
}

/** Rows of values with no titles, times or text are a list, unless they are few enough to be channels. */
function isList(columns: Column[], typical: string[], separator: string): boolean {
  if (columns.some(({ titles, notation }) => titles.length > 0 || notation === undefined)) return false;
  if (columns.length === 1) return separator === ',';
  const ordered = columns.filter(isOrdered);
  if (columns.length > MOST_UNTITLED_CHANNELS) return ordered[0] !== columns[0] || ordered.length === columns.length;
  if (ordered.length > 0) return false;
  return typical.length === 1 || recognize(typical) !== 'decimal' || (separator === ',' && hasDecimalCommas(typical));
}

/** `lines` has its remarks emptied, and `original` does not. */
export function findTable(lines: string[], original: string[], { options, notes }: Reading): Table | undefined {
  const typical = typicalLines(lines);
  const isDemanded = options.format === 'csv' || options.column !== undefined;
  const isOneList = lines.filter(isFilled).length === 1 || typical.every((line) => line.length > LONGEST_ROW);
  if (!isDemanded && isOneList) return undefined;
  // A separator that no line holds leaves one column.
  const separator = findSeparator(typical) ?? (isDemanded ? '\t' : undefined);
  if (separator === undefined) return undefined;
  const typicalRows = typical.map((line) => splitFields(line, separator));
  const columns = describeColumns(typicalRows);
  if (columns.every(({ notation }) => notation === undefined)) return undefined;

  const rows = lines.map((line) => (isFilled(line) ? splitFields(line, separator) : []));
  const headerLines = countHeaderRows(rows, columns);
  addTitles(original.slice(0, headerLines), separator, columns);
  if (!isDemanded && isList(columns, typical, separator)) {
    if (columns.length > 1 && typical.length > 1) notes.push('Read the values of each line from left to right.');
    return undefined;
  }

  const chosen = options.column === undefined ? sampleColumn(columns) : namedColumn(columns, options.column);
  const others = columns.filter((column) => column !== chosen);
  if (others.length > 0) {
    notes.push(
      `Read column ${nameOf(chosen)} of a table separated by ${SEPARATOR_NAMES[separator]}; left out ${listOf(others)}.`,
    );
  }
  const body = rows.map((row, index) => (index < headerLines ? [] : row));
  const titleRow = rows.slice(0, headerLines).findLast((row) => row.length > 0) ?? [];
  return {
    separator,
    column: chosen.index,
    leastFields: (columns.findLast(({ notation }) => notation !== undefined) ?? chosen).index + 1,
    mostFields: Math.max(mostCommon(typicalRows.map(filledCount)), separator === ' ' ? 0 : filledCount(titleRow)),
    opensWithNumber:
      chosen.index > 0 &&
      typicalRows.filter(([first]) => !/^[-+−.]?\d/.test(first)).length <= 1 &&
      columns[0].notation !== 'hex',
    cellPrefix: chosen.label.replace(/\s+/g, ' '),
    headerLines,
    cells: body.map((row) => (row[chosen.index] ?? '').slice(chosen.label.length)),
  };
}
