// Lists of numbers in any radix.
import { BLANK, FOREIGN, STRAY_IF_LETTER, WRONG_WIDTH } from '../../../../kernels/assembly/captures/codes.ts';
import { counted } from '../../../figures.ts';
import { mostCommon, shareOf } from '../../../tallies.ts';
import type { Batch, Reading, ValueStream } from '../../reading.ts';
import type { Fields } from '../fields/index.ts';
import { areDashedRows } from '../fields/kind.ts';
import { isFilled, LEAST_FOR_PATTERN, valuesOf } from '../lines.ts';
import { RADIX_NAMES, setClasses } from './classes.ts';
import { type FieldBlock, FieldScanner } from './field-scanner.ts';

/** Of the lines, to hold equally many values. Two lines that a serial port joined hold more. */
const LEAST_SHARE_OF_EVEN_ROWS = 0.8;
const COUNTED_ROWS = 200;
/** A last value that is shorter than so many others was cut short, 99 times in 100. */
const LEAST_VALUES_FOR_WIDTH = 100;

export interface NumberNotation {
  radix: number;
  hasDecimalComma?: boolean;
  /** The digits in every number, if they do not vary. */
  digitCount?: number;
}

/** How many values each line holds, or undefined if that varies. */
export function rowLengthOf(
  { cells, table }: Fields,
  split: (text: string) => string[] = (text) => valuesOf([text]),
): number | undefined {
  const lengths = cells
    .filter(isFilled)
    .slice(0, COUNTED_ROWS)
    .map((cell) => split(cell).length);
  const usual = mostCommon(lengths);
  const isEven = shareOf(lengths, (length) => length === usual) >= LEAST_SHARE_OF_EVEN_ROWS;
  return isEven && (table !== undefined || lengths.length >= LEAST_FOR_PATTERN) ? usual : undefined;
}

export function readNumbers(
  format: string,
  fields: Fields,
  { radix, hasDecimalComma = false, digitCount = 0 }: NumberNotation,
  reading: Reading,
): ValueStream {
  const expected = `${radix === 8 ? 'an' : 'a'} ${RADIX_NAMES[radix]} number`;
  const scanner = new FieldScanner(fields, { expected, straySign: STRAY_IF_LETTER }, reading);
  const { kernel, memory } = scanner;
  const isDashed = areDashedRows(valuesOf(fields.cells));
  setClasses(scanner, radix, [
    [hasDecimalComma ? ',' : '', FOREIGN],
    [isDashed ? '-' : '', BLANK],
  ]);
  if (hasDecimalComma) reading.notes.push('Read commas as decimal marks.');
  const split = (text: string): string[] =>
    valuesOf([hasDecimalComma ? text.replaceAll(',', '.') : isDashed ? text.replaceAll('-', ' ') : text]);
  const rowLength = rowLengthOf(fields, split);
  const widths = split(fields.cells.slice(0, -1).join('\n')).map(({ length }) => length);
  const leastWidth =
    widths.length >= LEAST_VALUES_FOR_WIDTH ? widths.reduce((least, width) => Math.min(least, width)) : 0;
  const decimalMark = (hasDecimalComma ? ',' : '.').charCodeAt(0);

  let numberCount = 0;
  function* read(block: FieldBlock): Generator<Batch> {
    if (block.isUnfinished && split(block.text.toString()).some(({ length }) => length < leastWidth))
      throw scanner.refusalAt(block, 0, WRONG_WIDTH);
    const scan = (): number => kernel.scanNumbers(block.text.length, radix, decimalMark, rowLength === 1, digitCount);
    const result = scan();
    const count = scanner.checked(result < 0 && scanner.takeOutRules(block) ? scan() : result);
    numberCount += count;
    const lines = new Uint32Array(memory.buffer, kernel.valueLines.value, count);
    yield {
      values: new Float64Array(memory.buffer, kernel.output.value, count),
      lowWords: new Uint32Array(memory.buffer, kernel.lowWords.value, count),
      lineOf: (index: number): number => scanner.lineOf(lines[index]),
    };
  }
  async function* batches(): AsyncGenerator<Batch> {
    yield* scanner.scan(read);
    // In a single column, this is how a lost sample looks.
    const emptyCount = rowLength === 1 ? scanner.bodyLineCount - numberCount : 0;
    if (emptyCount > 0) reading.notes.push(`Skipped ${counted(emptyCount, 'line')} with no value among the samples.`);
  }
  return { format, batches: batches(), rowLength, ...scanner.writtenBy(split) };
}
