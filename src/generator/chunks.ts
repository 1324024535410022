import { setImmediate as nextTurn } from 'node:timers/promises';
import { checkWithinStream, STREAM_BYTES } from '../core/arguments.ts';
import { MAX_REPLY_BYTES } from '../wire/contract.ts';
import type { ByteReader } from './byte-reader.ts';

const FIRST_CHUNK_BYTES: number = 64 * 1024;

interface Destination<Chunk> {
  readonly destroyed: boolean;
  write(chunk: Chunk, done: (error?: Error | null) => void): unknown;
}

/**
 * Sizes grow: large chunks spread the cost of a message, and small ones start sooner and waste less on a stalled reader.
 * `largest` is asked afresh for each.
 */
export function* chunkSizes(byteCount: bigint, largest: () => number): Generator<number> {
  for (let left = byteCount, size = FIRST_CHUNK_BYTES; left > 0n; size *= 2) {
    size = Math.min(size, Number(left), largest());
    yield size;
    left -= BigInt(size);
  }
}

/** Gives the memory for each chunk. It may be that of the one before, since fresh memory costs more than the bytes do. */
export function reusedMemory(): (byteCount: number) => Buffer {
  let buffer = Buffer.alloc(0);
  return (byteCount) => {
    if (byteCount > buffer.length || 2 * byteCount < buffer.length) buffer = Buffer.alloc(byteCount);
    return buffer.subarray(0, byteCount);
  };
}

/** By default, all that the reader has left. Each chunk may overwrite the one before. */
export function* chunksOf(reader: ByteReader, byteCount: bigint = STREAM_BYTES - reader.position): Generator<Buffer> {
  checkWithinStream('count', reader.position, byteCount);
  const memoryFor = reusedMemory();
  for (const size of chunkSizes(byteCount, () => MAX_REPLY_BYTES)) yield reader.fill(memoryFor(size));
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
