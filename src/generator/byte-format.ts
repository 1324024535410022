import { StringDecoder } from 'node:string_decoder';
import { invalidArgument } from '../core/error.ts';

export const BYTE_FORMATS = ['raw', 'hex', 'base64'] as const;
export type ByteFormat = (typeof BYTE_FORMATS)[number];

export function toByteFormat(name: string = 'raw'): ByteFormat {
  if (!BYTE_FORMATS.includes(name as ByteFormat)) throw invalidArgument('format', 'raw, hex or base64', name);
  return name as ByteFormat;
}

export function encodeBytes(bytes: Buffer, format: ByteFormat): Buffer {
  return format === 'raw' ? bytes : Buffer.from(bytes.toString(format), 'latin1');
}

/** Encodes a stream, however it is cut. */
export async function* encodeChunks(
  chunks: Iterable<Buffer> | AsyncIterable<Buffer>,
  format: ByteFormat,
): AsyncGenerator<Buffer> {
  if (format !== 'base64') {
    for await (const chunk of chunks) yield encodeBytes(chunk, format);
    return;
  }
  // The decoder holds back the bytes that do not complete a group of three.
  const decoder = new StringDecoder(format);
  for await (const chunk of chunks) yield Buffer.from(decoder.write(chunk), 'latin1');
  yield Buffer.from(decoder.end(), 'latin1');
}
