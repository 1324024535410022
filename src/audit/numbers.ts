// A program's own numbers as a capture, so that they are read by the same rules as a file of them.
import { endianness } from 'node:os';
import { invalidArgument } from '../core/error.ts';
import type { CaptureInput, ReadingOptions } from '../sources/capture/index.ts';

type NumberArray = readonly (number | bigint)[] | (ArrayBufferView & ArrayLike<number | bigint>);

/** An array, a typed array, or a function that gives the next number. */
export type NumbersInput = NumberArray | (() => number | bigint);

const DEFAULT_CALLS: number = 2 ** 20;
const NUMBERS_IN_A_CHUNK: number = 2 ** 14;
/** A typed array's kind states its width, so its unused bits count against the source. */
const WORD_FORMATS: Record<string, string> = {
  Uint8ClampedArray: 'u8',
  Int8Array: 'i8',
  Uint16Array: 'u16',
  Int16Array: 'i16',
  Uint32Array: 'u32',
  Int32Array: 'i32',
  BigUint64Array: 'u64',
  BigInt64Array: 'i64',
  Float32Array: 'f32',
  Float64Array: 'f64',
};

/** Bytes are left out, since they may hold a capture in any format. */
export function isNumbers(input: unknown): input is NumbersInput {
  return typeof input === 'function' || Array.isArray(input) || wordFormatOf(input) !== undefined;
}

function wordFormatOf(input: unknown): ReadingOptions['format'] {
  const word = ArrayBuffer.isView(input) && WORD_FORMATS[(input as Uint8Array)[Symbol.toStringTag]];
  if (!word) return undefined;
  return (word.endsWith('8') ? word : `${word}${endianness().toLowerCase()}`) as ReadingOptions['format'];
}

async function* asLines(count: number, numberAt: (index: number) => unknown): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < count; start += NUMBERS_IN_A_CHUNK) {
    let lines = '';
    for (let index = start; index < Math.min(count, start + NUMBERS_IN_A_CHUNK); index++) {
      const value = numberAt(index);
      if (!Number.isFinite(value) && typeof value !== 'bigint') {
        throw invalidArgument(`value ${index} of the input`, 'a finite number or a bigint', String(value));
      }
      lines += `${value}\n`;
    }
    yield Buffer.from(lines);
  }
}

/** `size` is in bytes of samples, which hold a bit or more each. The audit stops calling soon after it has them. */
export function numbersCapture(
  input: NumbersInput,
  size?: number,
): Pick<ReadingOptions, 'format'> & { bytes: CaptureInput } {
  if (ArrayBuffer.isView(input)) {
    return { format: wordFormatOf(input), bytes: new Uint8Array(input.buffer, input.byteOffset, input.byteLength) };
  }
  const bytes =
    typeof input === 'function'
      ? asLines(size === undefined ? DEFAULT_CALLS : 8 * size, () => input())
      : asLines(input.length, (index) => input[index]);
  return { format: 'decimal', bytes };
}
