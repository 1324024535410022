import { setImmediate as nextTurn } from 'node:timers/promises';
import { checkWithinStream, STREAM_BYTES } from '../../sdk/arguments.ts';
import { MAX_REPLY_BYTES } from '../../sdk/wire.ts';
import type { ByteReader } from './byte-reader.ts';

const FIRST_CHUNK_BYTES: number = 64 * 1024;

interface Destination<Chunk> {
  readonly destroyed: boolean;
  write(chunk: Chunk, done: (error?: Error | null) => void): unknown;
}

/** `byteCount` if the reader has that much left, or by default all that it has. */
function lengthToRead(reader: ByteReader, byteCount: bigint = STREAM_BYTES - reader.position): bigint {
  checkWithinStream('count', reader.position, byteCount);
  return byteCount;
}

/** Sizes grow: large chunks spread the cost of a message, and small ones start sooner and waste less on a stalled reader. */
function* chunkSizes(byteCount: bigint): Generator<number> {
  for (let left = byteCount, size = FIRST_CHUNK_BYTES; left > 0n; size = Math.min(2 * size, MAX_REPLY_BYTES)) {
    yield Math.min(size, Number(left));
    left -= BigInt(size);
  }
}

/** Each chunk may overwrite the one before, since fresh memory costs more than the bytes do. */
export function* chunksOf(reader: ByteReader, byteCount?: bigint): Generator<Buffer> {
  let buffer = Buffer.alloc(0);
  for (const size of chunkSizes(lengthToRead(reader, byteCount))) {
    if (buffer.length !== size) buffer = Buffer.alloc(size);
    yield reader.fill(buffer);
  }
}

/**
 * Writes each chunk out before asking for the next. So chunks may share memory, and a stalled reader holds only one.
 * Stops when the destination is destroyed, and leaves it to the caller to end it.
 */
export async function writeChunks<Chunk>(
  chunks: Iterable<Chunk> | AsyncIterable<Chunk>,
  destination: Destination<Chunk>,
): Promise<void> {
  for await (const chunk of chunks) {
    if (destination.destroyed) return;
    await new Promise((done) => destination.write(chunk, done));
    // A reader that never pushes back would otherwise hold the event loop for good.
    await nextTurn();
  }
}
