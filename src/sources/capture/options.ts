import { checkInteger } from '../../core/arguments.ts';
import { invalidArgument } from '../../core/error.ts';

/** Signed, unsigned or floating; the width in bits; and the end that comes first in memory. */
export type WordFormat =
  `${'u' | 'i'}8` | `${'u' | 'i'}${16 | 24 | 32 | 64}${'le' | 'be'}` | `f${32 | 64}${'le' | 'be'}`;
export type BinaryFormat = 'binary' | WordFormat;

const WIDE_WORDS = ['u16', 'i16', 'u24', 'i24', 'u32', 'i32', 'u64', 'i64', 'f32', 'f64'] as const;
const BINARY_FORMATS: BinaryFormat[] = [
  'binary',
  'u8',
  'i8',
  ...WIDE_WORDS.flatMap((word) => [`${word}le`, `${word}be`] as const),
];
const TEXT_FORMATS = [
  'bits',
  'digits',
  'hex',
  'hexdump',
  'base64',
  'octal',
  'decimal',
  'tokens',
  'labels',
  'characters',
  'csv',
  'dieharder',
] as const;
export const CAPTURE_FORMATS: readonly CaptureFormat[] = [...BINARY_FORMATS, ...TEXT_FORMATS];

export type TextFormatName = (typeof TEXT_FORMATS)[number];
export type CaptureFormat = BinaryFormat | TextFormatName;

/** Whatever is left out is inferred from the capture. */
export interface ReadingOptions {
  format?: CaptureFormat;
  /** The width of a sample, after `shift`: 1 to 32. */
  bits?: number;
  /** A table's column or a recording's channel, by its title or by its number from 1. Several are read row by row. */
  column?: string | number | (string | number)[];
  /** The length of a header: bytes of a binary capture, lines of a text. */
  skip?: number;
  /** How many low bits to drop from each sample. */
  shift?: number;
  /** How many low bits to keep of each sample, after `shift`. */
  lowBits?: number;
  /** The end of a sample that comes first in the bit stream. */
  bitOrder?: 'msb' | 'lsb';
  /** Divides the range of the values into 2^quantize equal steps. */
  quantize?: number;
}

export const READING_OPTIONS = [
  'format',
  'bits',
  'column',
  'skip',
  'shift',
  'lowBits',
  'bitOrder',
  'quantize',
] as const;

export function isBinaryFormat(format: CaptureFormat | undefined): format is BinaryFormat {
  return BINARY_FORMATS.includes(format as BinaryFormat);
}

/** Whether an option says how wide a sample is, so that nothing should be inferred about that. */
export function setsWidth({ bits, shift, lowBits, quantize }: ReadingOptions): boolean {
  return Boolean(bits || shift || lowBits || quantize);
}

export function checkOptions({ format, bits, skip, shift, lowBits, bitOrder, quantize }: ReadingOptions): void {
  if (format !== undefined && !CAPTURE_FORMATS.includes(format)) {
    throw invalidArgument('--format', `one of ${CAPTURE_FORMATS.join(', ')}`, format);
  }
  if (bitOrder !== undefined && bitOrder !== 'msb' && bitOrder !== 'lsb') {
    throw invalidArgument('--bit-order', 'msb or lsb', bitOrder);
  }
  if (bits !== undefined) checkInteger('--bits', bits, 1, 32);
  if (skip !== undefined) checkInteger('--skip', skip, 0, Number.MAX_SAFE_INTEGER);
  if (shift !== undefined) checkInteger('--shift', shift, 0, 63);
  if (lowBits !== undefined) checkInteger('--low-bits', lowBits, 1, 32);
  if (quantize !== undefined) checkInteger('--quantize', quantize, 1, 32);
  if (quantize !== undefined && (shift || (bits ?? quantize) !== quantize)) {
    throw invalidArgument('--quantize', 'given without --bits and --shift, as it sets the width itself');
  }
}
