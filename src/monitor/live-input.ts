// The bytes of a pipe, a device or a growing file, as soon as they come. No read ever blocks, since one that waited on
// a dead device would keep the process from exiting.
import { close, constants, fstatSync, openSync, read } from 'node:fs';
import { Socket } from 'node:net';
import type { Readable } from 'node:stream';
import { isatty, ReadStream } from 'node:tty';
import { promisify } from 'node:util';
import { NeurandError } from '../core/error.ts';
import { printable } from '../core/printable.ts';
import { pause } from '../sentry/pause.ts';

const POLL_MS = 20;
/** Reads grow while they are quick, since a slow driver may keep a large one until it is full. */
const [LEAST_READ_BYTES, MOST_READ_BYTES] = [2 ** 6, 2 ** 20];

export interface LiveInput {
  bytes: AsyncIterable<Uint8Array>;
  /** Ends a file that has not grown since it was opened, which is a finished capture. Returns whether it did. */
  endIfFinished(): boolean;
  close(): void;
}

export function streamInput(stream: Readable): LiveInput {
  return { bytes: stream, endIfFinished: () => false, close: () => void stream.destroy() };
}

/** Returns no bytes when there are none yet, and undefined at the end. */
async function readSome(descriptor: number, byteCount: number, position: number | null): Promise<Buffer | undefined> {
  try {
    const { bytesRead, buffer } = await promisify(read)(
      descriptor,
      Buffer.allocUnsafe(byteCount),
      0,
      byteCount,
      position,
    );
    return bytesRead === 0 ? undefined : buffer.subarray(0, bytesRead);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EAGAIN') return Buffer.alloc(0);
    throw error;
  }
}

/** `firstSize` is that of a regular file, which is followed past its end. */
function polledInput(descriptor: number, firstSize: number | undefined): LiveInput {
  const closer = new AbortController();
  const isFile = firstSize !== undefined;
  let isUnchanged = isFile && firstSize > 0;

  async function* bytes(): AsyncGenerator<Uint8Array> {
    for (let position = 0, readBytes = LEAST_READ_BYTES; !closer.signal.aborted; ) {
      const startedAt = performance.now();
      const piece = await readSome(descriptor, readBytes, isFile ? position : null);
      if (!piece && !isFile) return;
      const isQuick = piece?.length === readBytes && (isFile || performance.now() - startedAt < POLL_MS);
      readBytes = isQuick ? Math.min(2 * readBytes, MOST_READ_BYTES) : Math.max(readBytes / 2, LEAST_READ_BYTES);
      if (piece?.length) {
        position += piece.length;
        yield piece;
        continue;
      }
      const { size } = fstatSync(descriptor);
      isUnchanged &&= size === firstSize;
      // Log rotation empties a file, and its writer goes on from the start.
      if (isFile && size < position) position = 0;
      await pause(POLL_MS, closer.signal);
    }
  }

  async function* closing(): AsyncGenerator<Uint8Array> {
    try {
      yield* bytes();
    } finally {
      close(descriptor, () => {});
    }
  }

  return {
    bytes: closing(),
    endIfFinished(): boolean {
      if (isUnchanged) closer.abort();
      return isUnchanged;
    },
    close: () => closer.abort(),
  };
}

export function openLiveInput(path: string): LiveInput {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOCTTY);
  const stats = fstatSync(descriptor);
  if (stats.isDirectory()) throw new NeurandError('INVALID_INPUT', `${printable(path)} is a folder`);
  if (stats.isFIFO()) return streamInput(new Socket({ fd: descriptor, readable: true, writable: false }));
  // A serial port would otherwise wait for whole lines, and take some bytes for editing keys.
  if (isatty(descriptor)) return streamInput(new ReadStream(descriptor).setRawMode(true));
  return polledInput(descriptor, stats.isFile() ? stats.size : undefined);
}
