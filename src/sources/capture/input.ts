import { open } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { invalidArgument, NeurandError } from '../../core/error.ts';
import { printable } from '../../core/printable.ts';
import { badCapture } from './reading.ts';
import { type Bytes, inBlocks } from './streams.ts';

/** A file's path, its bytes, or a stream of them such as `process.stdin`. */
export type CaptureInput = string | Uint8Array | Bytes;

const READ_BYTES: number = 2 ** 20;

export interface OpenInput {
  blocks: AsyncGenerator<Uint8Array>;
  /** Undefined for a pipe or a device. */
  size: number | undefined;
}

export async function openInput(input: CaptureInput): Promise<OpenInput> {
  if (input instanceof Uint8Array) return { blocks: inBlocks([input]), size: input.length };
  if (Symbol.asyncIterator in Object(input)) return { blocks: inBlocks(input as Bytes), size: undefined };
  if (typeof input !== 'string')
    throw invalidArgument('a capture', 'a path, a Uint8Array or an async iterable of them');

  const file = await open(input).catch((cause: NodeJS.ErrnoException) => {
    const reason = getSystemErrorMap().get(cause.errno ?? 0)?.[1] ?? 'not a valid path';
    const code = cause.code === 'ENOENT' ? 'NOT_FOUND' : 'INVALID_INPUT';
    throw new NeurandError(code, `cannot open ${printable(input)}: ${reason}`, { cause });
  });
  const stats = await file.stat();
  if (stats.isDirectory()) {
    await file.close();
    throw badCapture(`${printable(input)} is a folder, not a capture`);
  }
  const size = stats.isFile() && stats.size > 0 ? stats.size : undefined;
  return { blocks: inBlocks(file.createReadStream({ highWaterMark: READ_BYTES })), size };
}
