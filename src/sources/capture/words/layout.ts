// Bytes do not say what they hold, but floats and narrow integers leave a pattern in them that no byte source does.

import { counted } from '../../figures.ts';
import type { WordFormat } from '../options.ts';
import { bitsOfRange, MOST_SAMPLE_BITS } from '../samples/alphabet.ts';
import { Survey } from '../samples/survey.ts';
import { decodeWords, wordBytesOf } from './words.ts';

/** Random words keep one top bit clear this many times in a row once in 2^32 captures. */
const LEAST_INTEGERS = 32;
/** Random words look like floats of a likely size less than once in 2^32 captures of this many bytes. */
const LEAST_FLOAT_BYTES = 80;
/** Measurements and draws lie within this many doublings of 1, or are 0. */
const MOST_FLOAT_EXPONENT = 36;

/** Every format is tried on every capture, so on little of it. */
const MOST_BYTES: number = 2 ** 13;

const FLOAT_FORMATS: WordFormat[] = ['f32le', 'f32be', 'f64le', 'f64be'];
/** Narrow before wide, and unsigned before signed: the first wins a tie. */
const INTEGER_FORMATS: WordFormat[] = [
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
  'u64le',
  'u64be',
  'i64le',
  'i64be',
];

export interface WordLayout {
  format: WordFormat;
  /** How many bits of an integer are in use. Undefined for floats. */
  usedBits?: number;
  /** Whether nobody would take this for a byte source with stuck bits. */
  isPlain: boolean;
}

function holdsFloats(start: Uint8Array, format: WordFormat): boolean {
  const { values } = decodeWords(start, format);
  if (!values.every((value) => value === 0 || Math.abs(Math.log2(Math.abs(value))) < MOST_FLOAT_EXPONENT)) return false;
  // Whole doubles, cut in two, look like floats of which every second is 0.
  if ([0, 1].some((half) => values.every((value, index) => index % 2 !== half || value === 0))) return false;
  // Bytes that all lie near 64 would pass so far. In a float, only the byte with the exponent does.
  const wordBytes = wordBytesOf(format);
  const topPlace = format.endsWith('be') ? 0 : wordBytes - 1;
  const topBytes = new Set(start.filter((byte, index) => index % wordBytes === topPlace && byte !== 0));
  return start.filter((byte) => topBytes.has(byte)).length < 0.75 * start.length;
}

/** The bits that integers use, and whether they are plainly bits or dice. */
export function integerLayout(start: Uint8Array, format: WordFormat): Required<WordLayout> {
  const batch = decodeWords(start.subarray(0, MOST_BYTES), format);
  const width = 8 * wordBytesOf(format);
  const differing = batch.values.filter((value) => value !== batch.values[0]);
  if (differing.length < LEAST_INTEGERS) return { format, usedBits: width, isPlain: false };
  const survey = new Survey();
  survey.add(batch);
  const [lowest, highest] = [survey.lowest.value, survey.highest.value];
  const usedBits = Math.min(width, bitsOfRange(lowest, highest));
  const isDice = usedBits <= width - 8 && lowest <= 1 && survey.stopsShortOf(usedBits);
  return { format, usedBits, isPlain: usedBits === 1 || survey.isSigns() || isDice };
}

function tightestIntegers(bytes: Uint8Array): Required<WordLayout> {
  const density = ({ format, usedBits }: Required<WordLayout>): number => usedBits / wordBytesOf(format);
  return INTEGER_FORMATS.map((format) => integerLayout(bytes, format)).reduce((kept, next) =>
    density(next) < density(kept) ? next : kept,
  );
}

export function findWordLayout(opening: Uint8Array): WordLayout | undefined {
  const start = opening.subarray(0, MOST_BYTES);
  const floats = FLOAT_FORMATS.find((format) => start.length >= LEAST_FLOAT_BYTES && holdsFloats(start, format));
  if (floats) return { format: floats, isPlain: true };
  const best = tightestIntegers(start);
  const width = 8 * wordBytesOf(best.format);
  // One stray byte among narrow ones would fit a wide word, but only in one half of the opening.
  const middle = (start.length >> 4) << 3;
  const halves = [start.subarray(0, middle), start.subarray(middle)];
  if (width === 8 || halves.some((half) => tightestIntegers(half).format !== best.format)) return undefined;
  // C's `random` and Go's `Int63` give words with no sign.
  return { ...best, isPlain: best.isPlain || (width >= 32 && best.usedBits === width - 1 && best.format[0] === 'u') };
}

export function describeWords({ format, usedBits }: WordLayout): string {
  const width = 8 * wordBytesOf(format);
  return usedBits === undefined
    ? `${width}-bit floats`
    : `${width}-bit words that use only ${counted(usedBits, 'bit')}`;
}

/** The options that read such words as samples. */
export function optionsFor({ format, usedBits = 0, isPlain }: WordLayout): string {
  if (isPlain && usedBits < 8 * wordBytesOf(format) - 1) return `--format ${format}`;
  // A sample has at most 32 bits.
  return `--format ${format} ${usedBits > MOST_SAMPLE_BITS ? `--low-bits ${MOST_SAMPLE_BITS}` : `--bits ${usedBits}`}`;
}
