import { pipeline, Readable } from 'node:stream';
import { badCapture, type Reading } from '../reading.ts';
import { type Bytes, type Opened, open } from '../streams.ts';

/** The magic number, the deflate method, and flags with no reserved bit set. */
const SIGNATURE: RegExp = /^1f8b08[01]/;
const CHUNK_BYTES: number = 2 ** 18;

async function* gunzip(bytes: Bytes): Bytes {
  const { createGunzip } = await import('node:zlib');
  try {
    // Errors reach the loop that reads the last stream.
    yield* pipeline(Readable.from(bytes, { highWaterMark: 1 }), createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code?.startsWith('Z_') ? badCapture(`this gzip file is damaged or cut short (${message})`) : error;
  }
}

/** Gzip may wrap any other format, and the options describe what is inside it. */
export async function unpacked(opened: Opened, reading: Reading): Promise<Opened> {
  if (!SIGNATURE.test(opened.start.toString('hex', 0, 4))) return opened;
  reading.notes.push('Unpacked a gzip file.');
  return open(gunzip(opened.bytes), reading);
}
