// Finds the titles and the columns of samples in a table.
import { mostCommon } from '../../../tallies.ts';
import { chooseColumns, listOf, MOST_UNTITLED_CHANNELS } from '../../columns.ts';
import type { Reading } from '../../reading.ts';
import { isFilled, isLostValue, typicalLines, valuesOf } from '../lines.ts';
import { hasDecimalCommas } from './decimal-marks.ts';
import { areDates, kindOf, NUMBER } from './kind.ts';
import { type Column, holdsNumbers, isOrdered, refuseChangesOnly, sampleColumn } from './sample-column.ts';
import { filledCount, findSeparator, SEPARATOR_NAMES, splitFields } from './separator.ts';

/** A longer line is a list. */
const LONGEST_ROW = 4096;
/** As in a log's `x=12`, or in a line of JSON. */
const LABEL: RegExp = /^(?:[a-z_]\w{0,63} {0,8}[:=] {0,8}(?=[-+\d])|\{? ?"?[\w ]{1,64}" ?: ?"?)/i;

export interface Table {
  separator: string;
  /** The chosen ones, from 0. */
  columns: number[];
  leastFields: number;
  mostFields: number;
  /** Whether the first field of every row is a number or a time. */
  opensWithNumber: boolean;
  /** What stands before the number in the chosen cells, as in "x=12". */
  cellPrefixes: string[];
  headerLines: number;
  /** The chosen cells of each line, parted by spaces. */
  cells: string[];
}

function describeColumns(rows: string[][]): Column[] {
  return Array.from({ length: mostCommon(rows.map(filledCount)) }, (_, index): Column => {
    const label = mostCommon(rows.map((row) => LABEL.exec(row[index] ?? '')?.[0] ?? ''));
    const cells = rows.map((row) => (row[index] ?? '').slice(label.length)).filter(Boolean);
    const titles = label === '' ? [] : [label.replace(/^\W+|\W+$/g, '')];
    return { index, label, kind: kindOf(cells), cells, titles };
  }).filter(({ cells }) => cells.length > rows.length / 2);
}

function fits({ index, label, kind, cells }: Column, row: string[]): boolean {
  const cell = (row[index] ?? '').slice(label.length).replace(/^"|"?\}$/g, '');
  if (kind === undefined) return !/^\d/.test(cells[0]) || /^\d/.test(cell);
  if (kind === 'label') return valuesOf([cell]).some((value) => cells.some((other) => other.includes(value)));
  if (kind === 'token')
    return (
      cells.some(({ length }) => length === cell.length) &&
      (/\d/.test(cell) || !/^[A-Z]?[a-z_ ]+$/.test(cell) || cells.some((other) => /^[a-z]+$/.test(other)))
    );
  if (kind === 'digits')
    return (
      (/^(0[xb])?[\da-f :-]+$/i.test(cell) && /\d/.test(cell)) ||
      (cell.length === cells[0].length && /^[\da-f]+$|\d/i.test(cell))
    );
  return isLostValue(cell) || /^[-+−([]?([.,]?\p{N}|∞)/u.test(cell);
}

function countHeaderRows(rows: string[][], columns: Column[]): number {
  const anchor = columns.find(holdsNumbers) ?? columns.find(({ kind }) => kind !== undefined) ?? columns[0];
  // A word beside the samples may be rare, and is still no title.
  const leading = columns.filter(
    (column) => column === anchor || (column.index < anchor.index && column.kind === undefined),
  );
  const isFull = (row: string[]): boolean => row.length > columns[columns.length - 1].index;
  const first = rows.findIndex((row) => isFull(row) && leading.every((column) => fits(column, row)));
  if (first < 2) return Math.max(first, 0);
  // A first row of samples that is damaged must not pass for one more line of the header.
  const before = rows[first - 1];
  const hasSamples = columns.some((column) =>
    holdsNumbers(column) ? fits(column, before) : areDates([before[column.index] ?? '']),
  );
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

/** Rows of values with no titles, times or text are a list, unless they are few enough to be channels. */
function isList(columns: Column[], typical: string[], separator: string): boolean {
  const isLikeFirst = (column: Column): boolean =>
    holdsNumbers(column) ? holdsNumbers(columns[0]) : column.kind === columns[0].kind;
  if (columns.some((column) => column.titles.length > 0 || column.kind === undefined || !isLikeFirst(column)))
    return false;
  if (columns.length === 1) return separator === ',';
  const ordered = columns.filter(isOrdered);
  if (columns.length > MOST_UNTITLED_CHANNELS) return ordered[0] !== columns[0] || ordered.length === columns.length;
  if (ordered.length > 0) return false;
  // Groups of bits or of a die's rolls.
  const areGroups =
    /^([01]+|[1-6]+)$/.test(valuesOf(typical).join('')) && valuesOf(typical).some(({ length }) => length > 1);
  return (
    typical.length === 1 ||
    areGroups ||
    kindOf(typical) !== 'number' ||
    (separator === ',' && hasDecimalCommas(typical))
  );
}

/** `lines` has its remarks emptied, and `original` does not. */
export function findTable(lines: string[], original: string[], { options, notes }: Reading): Table | undefined {
  const typical = typicalLines(lines);
  const isDemanded = options.format === 'csv' || options.column !== undefined;
  const isOneList = lines.filter(isFilled).length === 1 || typical.every((line) => line.length > LONGEST_ROW);
  if (!isDemanded && isOneList) return undefined;
  // A separator that no line holds leaves one column.
  const separator = findSeparator(lines, typical) ?? (isDemanded ? '\t' : undefined);
  if (separator === undefined) return undefined;
  const typicalRows = typical.map((line) => splitFields(line, separator));
  const columns = describeColumns(typicalRows);
  if (columns.every(({ kind }) => kind === undefined)) return undefined;

  const rows = lines.map((line) => (isFilled(line) ? splitFields(line, separator) : []));
  const headerLines = countHeaderRows(rows, columns);
  addTitles(original.slice(0, headerLines), separator, columns);
  if (!isDemanded && isList(columns, typical, separator)) {
    if (columns.length > 1 && typical.length > 1) notes.push('Read the values of each line from left to right.');
    return undefined;
  }

  refuseChangesOnly(columns);
  const chosen = options.column === undefined ? [sampleColumn(columns)] : chooseColumns(columns, options.column);
  const others = columns.filter((column) => !chosen.includes(column));
  if (others.length > 0) {
    notes.push(
      `Read column ${listOf(chosen)} of a table separated by ${SEPARATOR_NAMES[separator]}; left out ${listOf(others)}.`,
    );
  }
  const titleRow = rows.slice(0, headerLines).findLast((row) => row.length > 0) ?? [];
  const cellsOf = (row: string[]): string =>
    chosen.map(({ index, label }) => (row[index] ?? '').slice(label.length)).join(' ');
  return {
    separator,
    columns: chosen.map(({ index }) => index),
    leastFields: Math.max(...[...chosen, ...columns.filter(holdsNumbers)].map(({ index }) => index)) + 1,
    mostFields: Math.max(mostCommon(typicalRows.map(filledCount)), separator === ' ' ? 0 : filledCount(titleRow)),
    opensWithNumber:
      chosen.every(({ index }) => index > 0) &&
      typicalRows.filter(([first]) => !/^[-+−.]?\d/.test(first)).length <= 1 &&
      (columns[0].kind === 'number' || columns[0].kind === undefined),
    cellPrefixes: chosen.map(({ label }) => label.replace(/\s+/g, ' ')).filter(Boolean),
    headerLines,
    cells: rows.map((row, index) => (index < headerLines ? '' : cellsOf(row))),
  };
}
