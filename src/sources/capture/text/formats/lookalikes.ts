// Texts that would pass for a list of samples, and fail a good source. Each is refused with its remedy.
import { shareOf } from '../../../tallies.ts';
import type { ReadingOptions } from '../../options.ts';
import { type Batch, badCapture } from '../../reading.ts';
import { isFilled, MAJORITY, typicalLines } from '../lines.ts';

/** Their addresses, checksums and prefixes would pass for samples. */
const FOREIGN_NOTATIONS: [line: RegExp, advice: string][] = [
  [/^:([\da-f]{2}){5,}$/i, 'Intel HEX records. Convert them with objcopy -I ihex -O binary'],
  [/^S\d([\dA-F]{2}){4,}$/, 'Motorola S-records. Convert them with objcopy -I srec -O binary'],
  [/^\d+'[bodh][\da-f_]+\b/i, "Verilog literals. Save them without their prefix, such as 8'h"],
  [/(^|\s)[$!][A-Z][A-Z\d]*,[^*]*\*[\da-fA-F]{2}$/, "NMEA sentences. Remove their checksums, as cut -d'*' -f1 does"],
];

/** No program wraps a list this wide, or into so few rows. */
const LEAST_CHANNEL_SAMPLES = 65;
const MOST_CHANNELS = 32;
const TITLED_CHANNEL: RegExp = new RegExp(
  `^"?[a-z][^,;\\t[=:]{0,40}([,;\\t] *-?\\d[\\d.e+-]*){${LEAST_CHANNEL_SAMPLES}}`,
  'i',
);
const ROWS_AS_CHANNELS =
  'this text has a few long rows, so each may be a channel or the times. Save it with a column for each';

/** Among fewer values, the first too often equals the number of the others by chance. */
const LEAST_COUNT = 20;

export function refuseLookalike(lines: string[]): void {
  const typical = typicalLines(lines).map((line) => line.trim());
  const areMostly = (pattern: RegExp): boolean => shareOf(typical, (line) => pattern.test(line)) >= MAJORITY;
  for (const [pattern, advice] of FOREIGN_NOTATIONS) {
    if (areMostly(pattern)) throw badCapture(`this text holds ${advice}`);
  }
  if (lines.filter(isFilled).length <= MOST_CHANNELS && areMostly(TITLED_CHANNEL)) throw badCapture(ROWS_AS_CHANNELS);
}

/** What only the end of a list of numbers shows: that its first line counts the rest, or that it is a table on its side. */
export async function* refuseLookalikeList(
  batches: AsyncIterable<Batch>,
  { format, skip }: ReadingOptions,
): AsyncGenerator<Batch> {
  let first: { value: number; line: number } | undefined;
  /** The number of values in the first row, once a second has begun. */
  let width: number | undefined;
  let count = 0;
  for await (const batch of batches) {
    const { values, lineOf } = batch;
    if (values.length === 0 || lineOf === undefined) continue;
    first ??= { value: values[0], line: lineOf(0) };
    const { line } = first;
    if (lineOf(values.length - 1) > line) width ??= count + values.findIndex((_, index) => lineOf(index) > line);
    count += values.length;
    yield batch;
  }
  if (first === undefined || width === undefined) return;
  const { value, line } = first;
  if (skip === undefined && width === 1 && value === count - 1 && value >= LEAST_COUNT) {
    throw badCapture(
      `line ${line}: ${value} is the number of values below it. Give --skip ${line} to pass it, or --skip 0 if it is a sample`,
    );
  }
  // Channels are of one length, where a wrapped list ends in a short row.
  const rows = count / width;
  if (format === undefined && width >= LEAST_CHANNEL_SAMPLES && Number.isInteger(rows) && rows <= MOST_CHANNELS) {
    throw badCapture(`${ROWS_AS_CHANNELS}, or give --format decimal if the rows are one list`);
  }
}
