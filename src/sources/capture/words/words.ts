// Integers and floats of a known binary format.
import { counted } from '../../figures.ts';
import type { WordFormat } from '../options.ts';
import { type Batch, badCapture, type Reading, type ValueStream, type Values } from '../reading.ts';
import { exactValue } from '../samples/wide.ts';
import type { Bytes, Opened } from '../streams.ts';

type ArrayType = new (buffer: ArrayBufferLike, offset: number, length: number) => Values;

const ARRAY_TYPES: Record<string, ArrayType> = {
  u8: Uint8Array,
  i8: Int8Array,
  u16: Uint16Array,
  i16: Int16Array,
  u32: Uint32Array,
  i32: Int32Array,
  f64: Float64Array,
};

export function wordBytesOf(format: WordFormat): number {
  return Number.parseInt(format.slice(1), 10) / 8;
}

/** The words in the machine's byte order and on its alignment, copied only if they are not so already. */
function asNative(bytes: Uint8Array, wordBytes: number, isBigEndian: boolean): Uint8Array {
  if (!isBigEndian && bytes.byteOffset % wordBytes === 0) return bytes;
  const copy = Buffer.from(new Uint8Array(bytes).buffer);
  return isBigEndian ? copy[`swap${8 * wordBytes}` as 'swap16']() : copy;
}

function decode24(bytes: Uint8Array, isSigned: boolean, isBigEndian: boolean): Int32Array {
  const [low, high] = isBigEndian ? [2, 0] : [0, 2];
  const values = new Int32Array(bytes.length / 3);
  for (let index = 0, at = 0; index < values.length; index++, at += 3) {
    const word = (bytes[at + high] << 24) | (bytes[at + 1] << 16) | (bytes[at + low] << 8);
    values[index] = isSigned ? word >> 8 : word >>> 8;
  }
  return values;
}

function decode64(halves: Uint32Array, isSigned: boolean): Batch {
  const values = new Float64Array(halves.length / 2);
  const lowWords = new Uint32Array(values.length);
  for (let index = 0; index < values.length; index++) {
    const high = halves[2 * index + 1];
    lowWords[index] = halves[2 * index];
    values[index] = (isSigned ? high | 0 : high) * 2 ** 32 + lowWords[index];
  }
  return { values, lowWords };
}

/** Leaves out any bytes after the last whole word. */
export function decodeWords(bytes: Uint8Array, format: WordFormat): Batch {
  const wordBytes = wordBytesOf(format);
  const count = Math.floor(bytes.length / wordBytes);
  const whole = bytes.subarray(0, count * wordBytes);
  const [type, isSigned, isBigEndian] = [format.replace(/[lb]e$/, ''), format[0] === 'i', format.endsWith('be')];
  if (wordBytes === 3) return { values: decode24(whole, isSigned, isBigEndian) };
  const { buffer, byteOffset } = asNative(whole, wordBytes, isBigEndian);
  if (type === 'f32') return { values: new Float64Array(new Float32Array(buffer, byteOffset, count)) };
  if (type in ARRAY_TYPES) return { values: new ARRAY_TYPES[type](buffer, byteOffset, count) };
  return decode64(new Uint32Array(buffer, byteOffset, 2 * count), isSigned);
}

async function* batchesOf(bytes: Bytes, format: WordFormat, { options, notes }: Reading): AsyncGenerator<Batch> {
  const wordBytes = wordBytesOf(format);
  let held: Uint8Array = new Uint8Array();
  let count = 0;
  for await (const chunk of bytes) {
    const joined = held.length === 0 ? chunk : Buffer.concat([held, chunk]);
    held = joined.subarray(joined.length - (joined.length % wordBytes));
    const batch = decodeWords(joined, format);
    const lost = format[0] === 'f' ? batch.values.findIndex(Number.isNaN) : -1;
    if (lost !== -1) throw badCapture(`sample ${count + lost + 1} is not a number (NaN)`);
    count += batch.values.length;
    yield batch;
  }
  if (held.length > 0)
    notes.push(
      `Left out ${counted(held.length, 'byte')} at the end, too few for a sample${options.skip ? '; check --skip' : ''}.`,
    );
}

function asText(batch: Batch, most: number): string[] {
  return Array.from(
    batch.values.subarray(0, most),
    (value, index) => `${batch.lowWords ? exactValue(batch, index) : value}`,
  );
}

/** Leaves the alphabet to a survey, as for a list of numbers. */
export function readWords({ start, isWhole, bytes }: Opened, format: WordFormat, reading: Reading): ValueStream {
  // Other floats may be volts, whose range and steps show only in the whole capture.
  const isUnit = (value: number): boolean => value >= 0 && value <= 1;
  return {
    format,
    batches: batchesOf(bytes, format, reading),
    settlesEarly: format[0] !== 'f' || decodeWords(start, format).values.every(isUnit),
    written: (most) => asText(decodeWords(start, format), most),
    isWrittenWhole: () => isWhole,
  };
}
