// Digits that spell a stream, whatever the blanks between them. In radix 2 and 10 each digit is a sample.
import { BLANK, STRAY_IF_BLANK, STRAY_IF_LETTER, STRAY_NEVER } from '../../../../kernels/assembly/captures/codes.ts';
import { counted } from '../../../figures.ts';
import { shareOf } from '../../../tallies.ts';
import type { ReadingOptions } from '../../options.ts';
import { type Batch, badCapture, type Reading, type Written } from '../../reading.ts';
import { type Bytes, map } from '../../streams.ts';
import type { Fields } from '../fields/index.ts';
import { isFilled, MAJORITY, valuesOf } from '../lines.ts';
import { RADIX_NAMES, setClasses } from './classes.ts';
import { type FieldBlock, FieldScanner } from './field-scanner.ts';

/** Chance puts no 0 at the head of this many groups once in 70 if they are decimal, and never if they are bits. */
const LEAST_GROUPS = 40;

export interface DigitNotation {
  radix: 2 | 10 | 16 | 64;
  /** One of the kernel's ENDS codes. */
  ending: number;
  /** What characters are, beside the usual digits and blanks. */
  classes?: [characters: string, code: number][];
}

export function readDigits(
  fields: Fields,
  { radix, ending, classes }: DigitNotation,
  reading: Reading,
): Written & { bytes: Bytes } {
  const areRuns = shareOf(fields.cells.filter(isFilled), (cell) => !cell.trim().includes(' ')) >= MAJORITY;
  const straySign = radix < 64 ? STRAY_IF_LETTER : areRuns ? STRAY_IF_BLANK : STRAY_NEVER;
  const scanner = new FieldScanner(fields, { expected: `${RADIX_NAMES[radix]} digits`, straySign }, reading);
  const { kernel, memory } = scanner;
  setClasses(scanner, radix < 64 ? radix : 0, classes);
  const bitsPerDigit = radix >= 16 ? Math.log2(radix) : 8;

  function* read({ text, isLast }: FieldBlock): Generator<Batch> {
    const finalOffset = isLast
      ? text.findLastIndex((byte) => memory[kernel.classes.value + byte] < BLANK) + 1
      : text.length + 1;
    yield scanner.outputBytes(kernel.scanDigits(text.length, radix, bitsPerDigit, ending, finalOffset));
  }
  async function* bytes(): Bytes {
    yield* map(scanner.scan(read), ({ values }) => values as Uint8Array);
    const spare = kernel.spareBitCount.value;
    if (spare > 0) reading.notes.push(`Left out the last digit, whose ${counted(spare, 'bit')} do not fill a byte.`);
  }
  return { bytes: bytes(), ...scanner.writtenBy((text) => valuesOf([text])) };
}

/** Whether groups of digits are numbers written without leading zeros. The last of a stream's groups is often short. */
export function lostLeadingZeros(groups: string[]): boolean {
  const widths = new Set(groups.slice(0, -1).map(({ length }) => length));
  return widths.size > 1 && !groups.some((group) => /^0./.test(group));
}

/** The first digit of a number is never 0, so a perfect source would fail as a stream of digits. */
export function refuseLongNumbers(groups: string[], name: string, { format }: ReadingOptions): void {
  if (
    format !== undefined ||
    groups.length <= LEAST_GROUPS ||
    !lostLeadingZeros(groups) ||
    !groups.some((group) => group.includes('0'))
  )
    return;
  throw badCapture(
    'these seem to be numbers of over 64 bits, as they differ in width and none opens with 0. Save them as binary ' +
      `or fixed-width hex, or give --format ${name} if each digit is a sample`,
  );
}

/** Whether each group is one sample of `--bits`, padded with zeros as by %04x, and so must not be cut up. */
export function arePaddedSamples(groups: string[], radix: number, { bits, shift = 0 }: ReadingOptions): boolean {
  if (bits === undefined || groups.length < LEAST_GROUPS) return false;
  const limit = 2 ** (bits + shift);
  return groups.every((group) => radix ** group.length > limit && Number.parseInt(group, radix) < limit);
}
