import type { NpyArray } from 'npyjs';
import { range } from '../../../math/numbers.ts';
import { MOST_UNTITLED_CHANNELS } from '../columns.ts';
import { CAPTURE_FORMATS, type WordFormat } from '../options.ts';
import { badCapture, type Reading, type ValueStream } from '../reading.ts';
import { type Bytes, type Opened, open, slice } from '../streams.ts';
import { readWords, wordBytesOf } from '../words/words.ts';
import { chooseChannels } from './channels.ts';
import type { Container } from './container.ts';

/** The magic string, the version and the header's length come first, and may hold a line feed by chance. */
const PREAMBLE_BYTES = 12;
/** An array that is stored column by column has to be turned in memory. */
const MOST_TURNED_BYTES: number = 2 ** 28;
const MOST_COLUMNS: number = 2 ** 16;
const SAVE_AS_NUMBERS = 'Save one array of integers or floats, or write it as text with numpy.savetxt';

async function parseHeader(header: string): Promise<NpyArray & { format: WordFormat }> {
  const { parse } = await import('npyjs');
  let array: NpyArray;
  try {
    // npyjs knows only little-endian types. It is given no data here, so the order does not matter to it.
    array = parse(new Uint8Array(Buffer.from(header.replace("'>", "'<"), 'latin1')).buffer);
  } catch {
    throw badCapture(`this NumPy file is damaged, or holds objects or records. ${SAVE_AS_NUMBERS}`);
  }
  const [kind, bits] = [array.dtype[0].replace('b', 'u'), 8 * Number(array.dtype.slice(1))];
  const format = `${kind}${bits}${bits === 8 ? '' : header.includes("'>") ? 'be' : 'le'}` as WordFormat;
  if (CAPTURE_FORMATS.includes(format) && !header.includes("'descr': [") && array.shape.every(Number.isSafeInteger))
    return { ...array, format };
  throw badCapture(`this NumPy file holds neither integers nor floats of 32 or 64 bits. ${SAVE_AS_NUMBERS}`);
}

/** Each call of numpy.save on an open file adds an array with a header of its own. */
async function* exactly(bytes: Bytes, byteCount: number): Bytes {
  let left = byteCount;
  for await (const chunk of bytes) {
    left -= chunk.length;
    if (left < 0) throw badCapture('this NumPy file goes on after its first array. Save numpy.concatenate of them all');
    yield chunk;
  }
  if (left > 0) throw badCapture('this NumPy file is cut short');
}

async function* byRows(bytes: Bytes, [rowCount, columnCount]: number[], wordBytes: number): Bytes {
  const chunks: Uint8Array[] = [];
  for await (const chunk of bytes) chunks.push(chunk);
  const columns = Buffer.concat(chunks);
  yield columns.map((_, offset) => {
    const word = Math.floor(offset / wordBytes);
    return columns[
      ((word % columnCount) * rowCount + Math.floor(word / columnCount)) * wordBytes + (offset % wordBytes)
    ];
  });
}

async function read({ start, bytes }: Opened, reading: Reading): Promise<ValueStream> {
  const header = start.toString('latin1', 0, start.indexOf('\n', PREAMBLE_BYTES) + 1);
  const { format, shape: fullShape, fortranOrder } = await parseHeader(header);
  reading.notes.push(`Read a NumPy array of ${format} values, of shape (${fullShape.join(', ')}).`);
  const shape = fullShape.filter((length) => length !== 1);
  const wordBytes = wordBytesOf(format);
  const byteCount = shape.reduce((product, length) => product * length, wordBytes);
  let data = exactly(slice(bytes, header.length), byteCount);
  if (fortranOrder && shape.length > 1) {
    if (shape.length > 2 || byteCount > MOST_TURNED_BYTES) {
      throw badCapture('this NumPy array is too large to read in Fortran order. Save numpy.ascontiguousarray of it');
    }
    data = byRows(data, shape, wordBytes);
  }

  let rowLength = shape.length > 1 ? shape[shape.length - 1] : 1;
  if (rowLength <= (reading.options.column === undefined ? MOST_UNTITLED_CHANNELS : MOST_COLUMNS)) {
    const columns = range(rowLength).map((index) => ({ index, titles: [] }));
    ({ bytes: data, count: rowLength } = chooseChannels(data, columns, wordBytes, reading));
  }
  // NumPy stores dice and bytes alike as 64-bit integers, so the type says nothing of the range.
  const words = readWords(await open(data, reading), format, reading);
  return { ...words, format: 'npy', rowLength: rowLength > 1 ? rowLength : undefined };
}

export const numpy: Container = { signature: /^\x93NUMPY/, read };
