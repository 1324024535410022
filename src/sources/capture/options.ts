import { checkInteger } from '../../core/arguments.ts';
import { invalidArgument } from '../../core/error.ts';

const BINARY_FORMATS = [
  'binary',
  'u8',
  'i8',
  'u16le',
  'u16be',
  'i16le',
  'i16be',
  'u32le',
  'u32be',
  'i32le',
  'i32be',
] as const;
const TEXT_FORMATS = ['bits', 'digits', 'hex', 'hexdump', 'base64', 'octal', 'decimal', 'csv', 'dieharder'] as const;
export const CAPTURE_FORMATS: readonly CaptureFormat[] = [...BINARY_FORMATS, ...TEXT_FORMATS];

export type BinaryFormat = (typeof BINARY_FORMATS)[number];
export type TextFormat = (typeof TEXT_FORMATS)[number];
export type CaptureFormat = BinaryFormat | TextFormat;

/** Whatever is left out is inferred from the capture. */
export interface ReadingOptions {
  format?: CaptureFormat;
  /** The width of a sample, after `shift`: 1 to 32. */
  bits?: number;
  /** A table's column, by its title or by its number from 1. */
  column?: string | number;
  /** The length of a header: bytes of a binary capture, lines of a text. */
  skip?: number;
  /** How many low bits to drop from each sample. */
  shift?: number;
  /** The end of a sample that comes first in the bit stream. */
  bitOrder?: 'msb' | 'lsb';
  /** Divides the range of the values into 2^quantize equal steps. */
  quantize?: number;
}

export function isBinaryFormat(format: CaptureFormat | undefined): format is BinaryFormat {
  return BINARY_FORMATS.includes(format as BinaryFormat);
}

export function checkOptions({ format, bits, skip, shift, bitOrder, quantize }: ReadingOptions): void {
  if (format !== undefined && !CAPTURE_FORMATS.includes(format)) {
    throw invalidArgument('--format', `one of ${CAPTURE_FORMATS.join(', ')}`, format);
  }
  if (bitOrder !== undefined && bitOrder !== 'msb' && bitOrder !== 'lsb') {
    throw invalidArgument('--bit-order', 'msb or lsb', bitOrder);
  }
  if (bits !== undefined) checkInteger('--bits', bits, 1, 32);
  if (skip !== undefined) checkInteger('--skip', skip, 0, Number.MAX_SAFE_INTEGER);
  if (shift !== undefined) checkInteger('--shift', shift, 0, 31);
  if (quantize !== undefined) checkInteger('--quantize', quantize, 1, 32);
  if (quantize !== undefined && (shift || (bits ?? quantize) !== quantize)) {
    throw invalidArgument('--quantize', 'given without --bits and --shift, as it sets the width itself');
  }
}
