// Works out from the opening lines of a text which part of each line holds samples.
import type { Reading } from '../../reading.ts';
import type { Text } from '../decode.ts';
import { isRemark, type OpenedText, remarkMarksOf, withoutHeader } from '../lines.ts';
import { countHeaderLines, withoutKnownHeader } from './header.ts';
import { findLogPrefix, type LogPrefix } from './log-prefix.ts';
import { withoutStatusLines } from './status-lines.ts';
import { findTable, type Table } from './table.ts';

export interface Fields {
  /** The whole text. It can be read once. */
  text: Text;
  /** Its opening, as written. */
  lines: string[];
  /** Of each of those lines, the part that holds samples. It is empty for a line that has none. */
  cells: string[];
  remarkMarks: string[];
  headerLines: number;
  prefix?: LogPrefix;
  table?: Table;
}

export function wholeLines({ lines, text }: OpenedText): Fields {
  const remarkMarks = remarkMarksOf(lines);
  return {
    text,
    lines,
    cells: lines.map((line) => (isRemark(line, remarkMarks) ? '' : line)),
    remarkMarks,
    headerLines: 0,
  };
}

/** Takes out status lines, and then what a logger puts before the samples of each line. */
export function withoutPrefix(fields: Fields): Fields {
  const cells = withoutStatusLines(fields.cells);
  const prefix = findLogPrefix(cells);
  return { ...fields, prefix, cells: prefix?.rests ?? cells };
}

/** Takes out the header, and of a table every column but the chosen ones. */
export function sampleFields(fields: Fields, reading: Reading): Fields {
  const { format, column } = reading.options;
  const cells = withoutKnownHeader(fields.cells, reading.options);
  const mayBeTable = format === undefined || format === 'csv' || column !== undefined;
  const table = mayBeTable ? findTable(cells, fields.prefix?.rests ?? fields.lines, reading) : undefined;
  if (table) return { ...fields, table, headerLines: table.headerLines, cells: table.cells };
  const headerLines = countHeaderLines(cells);
  return { ...fields, headerLines, cells: withoutHeader(cells, headerLines) };
}
