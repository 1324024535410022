// Decimal integers and fractions, parted by lines, blanks, commas or semicolons.
import { badCapture, type Reading, type ValueStream } from '../../reading.ts';
import { hasDecimalCommas } from '../fields/decimal-marks.ts';
import type { Fields } from '../fields/index.ts';
import { areDashedRows, areNumbers, NUMBER, presentValues } from '../fields/kind.ts';
import { isFilled, isLostValue, typicalLines, valuesOf } from '../lines.ts';
import { readNumbers } from '../scanners/numbers.ts';
import type { TextFormat } from './format.ts';
import { areBitsInHex } from './hex.ts';
import { refuseLookalikeList } from './lookalikes.ts';

/** So many different decimal numbers of two or more random digits lack an 8 and a 9 less than once in 10^6. */
const LEAST_DIFFERENT_FOR_OCTAL = 32;
/** So many decimal numbers from a small range that goes from 7 to 10 lack them as seldom. */
const LEAST_FOR_OCTAL = 120;

/** Decimal digits with a stuck bit look the same, and as octal they would pass. */
function refuseBareOctal({ cells, table }: Fields): void {
  const values = valuesOf(cells);
  if (!valuesOf(typicalLines(cells)).every((value) => /^-?[0-7]+$/.test(value))) return;
  const different = new Set(values.map((value) => Math.abs(Number(value))));
  const skipsEight =
    values.length >= LEAST_FOR_OCTAL && [...different].some((value) => value % 10 === 7 && different.has(value + 3));
  if (!skipsEight && [...different].filter((value) => value > 7).length < LEAST_DIFFERENT_FOR_OCTAL) return;
  if (values.some((value) => /[89]/.test(value))) return;
  // With --format alone, every column of a table would be read.
  throw badCapture(
    `no number has the digit 8 or 9. Give ${table ? '--column and ' : ''}--format octal, or --format decimal if they are decimal`,
  );
}

function usesDecimalComma({ cells, table }: Fields, { options }: Reading): boolean {
  const filled = cells.filter(isFilled);
  if (!filled.some((cell) => /\d,\d/.test(cell))) return false;
  // Within a cell, one comma cannot part two numbers. Several can.
  if (table) return !filled.some((cell) => /,\d+,/.test(cell));
  return (
    hasDecimalCommas(filled) || (options.quantize !== undefined && filled.every((line) => NUMBER.test(line.trim())))
  );
}

function claims({ cells }: Fields): boolean {
  const values = presentValues(cells);
  if (values.length === 0) return cells.some(isLostValue);
  return (areNumbers(values) || areDashedRows(values)) && !areBitsInHex(values);
}

function read(fields: Fields, reading: Reading): ValueStream {
  const { options } = reading;

  if (options.format !== 'decimal') refuseBareOctal(fields);
  const stream = readNumbers(
    'decimal',
    fields,
    { radix: 10, hasDecimalComma: usesDecimalComma(fields, reading) },
    reading,
  );
  return fields.table ? stream : { ...stream, batches: refuseLookalikeList(stream.batches, options) };
}

export const decimal: TextFormat = { name: 'decimal', claims, read };
