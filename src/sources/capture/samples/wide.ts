// Integers of up to 64 bits. A sample holds at most 32, so each is cut into several, or gives only some of its bits.
import { range } from '../../../math/numbers.ts';
import { counted } from '../../figures.ts';
import { allocateSymbols, type Symbols } from '../../samples.ts';
import { type Alphabet, type Batch, badCapture, type Reading } from '../reading.ts';
import { alphabetOfWidth, bitsOfRange, inferredAlphabet, MOST_SAMPLE_BITS } from './alphabet.ts';
import type { Scale } from './scale.ts';
import type { Survey } from './survey.ts';

const WORD: number = 2 ** 32;
const MOST_BITS = 64;
/** 10^9 is the largest power of ten that a sample holds. */
const MOST_SAMPLE_DIGITS = 9;
/** This many large numbers all end in 00 by chance once in 10^8 captures. */
const LEAST_ROUNDED = 4;
/** From here up, 17 digits leave at least two zeros. */
const LEAST_ROUNDED_VALUE = 1e18;
const CHECKED_VALUES = 64;
/** A source with a short period stays further from the ends of its word than chance would, and must still be judged. */
const NEARLY_FULL = 0.99;

function lowWordOf({ values, lowWords }: Batch, index: number): number {
  const value = values[index];
  return lowWords && Math.abs(value) > Number.MAX_SAFE_INTEGER ? lowWords[index] : value >>> 0;
}

export function exactValue(batch: Batch, index: number): bigint {
  const low = lowWordOf(batch, index);
  return (BigInt(Math.round((batch.values[index] - low) / WORD)) << 32n) + BigInt(low);
}

/** `width` bits from each of `offsets`, of every value in two's complement. */
export function bitFields(batch: Batch, offsets: number[], width: number): Symbols {
  const { values } = batch;
  const symbols = allocateSymbols(width, values.length * offsets.length);
  const mask = 2 ** width - 1;
  for (let index = 0, target = 0; index < values.length; index++) {
    const low = lowWordOf(batch, index);
    // The double is off by far less than 2^31, so the low word settles the high one.
    const high = Math.round((values[index] - low) / WORD);
    for (let field = 0; field < offsets.length; field++) {
      const offset = offsets[field];
      const bits = offset >= 32 ? high >> (offset - 32) : (low >>> offset) | ((high << 1) << (31 - offset));
      symbols[target++] = bits & mask;
    }
  }
  return symbols;
}

function largestDivisor(whole: number, most: number): number {
  return range(most + 1).findLast((divisor) => whole % divisor === 0) ?? 1;
}

function withinBits(bits: number, isSigned: boolean): Scale['holds'] {
  // The largest 64-bit words round up to a power of two.
  return (value) => (isSigned ? Math.abs(value) <= 2 ** (bits - 1) : value >= 0 && value <= 2 ** bits);
}

function inPieces(alphabet: Alphabet, whole: string, pieceCount: number, { notes }: Reading): Alphabet {
  if (pieceCount > 1)
    notes.push(`Cut each value of ${whole} into ${counted(pieceCount, 'sample')}, the highest first.`);
  return alphabet;
}

/** The bits from `shift` up to `wordBits`, in equal pieces. */
export function wordScale(wordBits: number, isSigned: boolean, inferred: boolean, reading: Reading): Scale {
  const { shift = 0 } = reading.options;
  const bits = wordBits - shift;
  const width = largestDivisor(bits, MOST_SAMPLE_BITS);
  const offsets = range(bits / width).map((piece) => wordBits - (piece + 1) * width);
  const alphabet = inPieces(
    { ...alphabetOfWidth(width, false), inferred },
    counted(bits, 'bit'),
    offsets.length,
    reading,
  );
  return { alphabet, holds: withinBits(wordBits, isSigned), toSymbols: (batch) => bitFields(batch, offsets, width) };
}

function digitScale(digits: number, reading: Reading): Scale {
  const size = 10 ** largestDivisor(digits, MOST_SAMPLE_DIGITS);
  const pieceCount = digits / Math.log10(size);
  const alphabet = inPieces(inferredAlphabet(size), counted(digits, 'digit'), pieceCount, reading);
  function toSymbols(batch: Batch): Symbols {
    const symbols = allocateSymbols(alphabet.bitsPerSample, batch.values.length * pieceCount);
    for (let index = 0; index < batch.values.length; index++) {
      let rest = exactValue(batch, index);
      for (let piece = pieceCount - 1; piece >= 0; piece--, rest /= BigInt(size))
        symbols[index * pieceCount + piece] = Number(rest % BigInt(size));
    }
    return symbols;
  }
  return { alphabet, holds: (value) => value >= 0 && value <= 10 ** digits, toSymbols };
}

/** Spreadsheets and JavaScript print only the first 15 to 17 digits of a 64-bit word, and then zeros or an exponent. */
export function refuseRounded(batch: Batch): void {
  const { values, lowWords, lineOf } = batch;
  if (!lowWords || !lineOf) return;
  const large = range(Math.min(values.length, CHECKED_VALUES)).filter(
    (index) => Number.isFinite(values[index]) && Math.abs(values[index]) > LEAST_ROUNDED_VALUE,
  );
  const isRounded = (index: number): boolean => lowWords[index] === 0 || exactValue(batch, index) % 100n === 0n;
  if (large.length < LEAST_ROUNDED || !large.every(isRounded)) return;
  throw badCapture(
    `line ${lineOf(large[0])}: these numbers were rounded when they were saved. Save them in full, or keep their top bits with --quantize 32`,
  );
}

/** For integers that spread over the whole of a wide word, or of a number of digits. */
export function wideScale(survey: Survey, reading: Reading): Scale {
  const { lowest, highest } = survey;
  const isSigned = lowest.value < 0;
  const span = highest.value - lowest.value + 1;
  const bits = Math.min(bitsOfRange(lowest.value, highest.value), MOST_BITS);
  const digits = Math.ceil(Math.log10(highest.value + 1));
  const couldFill = (size: number): boolean =>
    (survey.couldMiss(span, size) || span > NEARLY_FULL * size) && survey.fillsRange();
  if (withinBits(bits, isSigned)(Math.max(-lowest.value, highest.value))) {
    const wordBits = [MOST_BITS, bits].find((each) => couldFill(2 ** each));
    // A few values may fit a word by chance, and fit a power of ten better.
    const fitsDigits = !isSigned && couldFill(10 ** digits) && 10 ** digits < 2 ** (wordBits ?? MOST_BITS);
    if (fitsDigits && wordBits !== MOST_BITS && !reading.options.shift) return digitScale(digits, reading);
    if (wordBits) return wordScale(wordBits, isSigned, true, reading);
  }
  const extreme = -lowest.value > highest.value ? lowest : highest;
  throw badCapture(
    `${extreme.place}: ${extreme.value} is wider than 32 bits, and the values do not fill a wider word. ` +
      'Keep their low bits with --low-bits N, or their place in the range with --quantize BITS',
  );
}
