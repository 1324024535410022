import { type FileHandle, open } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { getSystemErrorMap } from 'node:util';
import { invalidArgument, NeurandError } from '../../core/error.ts';
import { printable } from '../../core/printable.ts';
import { badCapture } from './reading.ts';
import type { Bytes } from './streams.ts';

/** A file's path, its bytes, or a stream of them such as `process.stdin`. */
export type CaptureInput = string | Uint8Array | Bytes;

const CHUNK_BYTES: number = 2 ** 20;

export interface OpenInput {
  /** Chunks of 1 to `CHUNK_BYTES` bytes. A reader may keep them, but must not change them. */
  bytes: Bytes;
  /** Undefined for a pipe or a device. */
  size: number | undefined;
  close(): Promise<void>;
}

async function* inChunks(bytes: Uint8Array): Bytes {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
}

function openStream(stream: Bytes): OpenInput {
  const iterator = stream[Symbol.asyncIterator]();
  const nodeStream = stream instanceof Readable ? stream : undefined;
  let isWaiting = false;
  async function* bytes(): Bytes {
    for (;;) {
      isWaiting = true;
      const { done, value } = await iterator.next();
      isWaiting = false;
      if (done) return;
      if (!(value instanceof Uint8Array)) throw invalidArgument('a capture', 'a stream of bytes', typeof value);
      // A stream of bytes gives its chunks away, where any other source may fill the same buffer again.
      yield* inChunks(nodeStream?.readableObjectMode === false ? value : new Uint8Array(value));
    }
  }
  async function close(): Promise<void> {
    nodeStream?.destroy();
    const closed = iterator.return?.().catch(() => undefined);
    // A generator returns only after its pending read, which on a silent source is never.
    if (!isWaiting) await closed;
  }
  return { bytes: bytes(), size: undefined, close };
}

async function openFile(path: string): Promise<OpenInput> {
  const file: FileHandle = await open(path).catch((cause: NodeJS.ErrnoException) => {
    const reason = getSystemErrorMap().get(cause.errno ?? 0)?.[1] ?? 'not a valid path';
    const code = cause.code === 'ENOENT' ? 'NOT_FOUND' : 'INVALID_INPUT';
    throw new NeurandError(code, `cannot open ${printable(path)}: ${reason}`, { cause });
  });
  const stats = await file.stat();
  if (stats.isDirectory()) {
    await file.close();
    throw badCapture(`${printable(path)} is a folder, not a capture`);
  }
  const size = stats.isFile() && stats.size > 0 ? stats.size : undefined;
  return { ...openStream(file.createReadStream({ highWaterMark: CHUNK_BYTES })), size };
}

export async function openInput(input: CaptureInput): Promise<OpenInput> {
  if (typeof input === 'string') return openFile(input);
  if (input instanceof Uint8Array)
    return { bytes: inChunks(input), size: input.length, close: async (): Promise<void> => {} };
  if (Symbol.asyncIterator in Object(input)) return openStream(input);
  throw invalidArgument('a capture', 'a path, a Uint8Array or an async iterable of them');
}
