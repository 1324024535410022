import { StringDecoder } from 'node:string_decoder';
import { invalidArgument } from '../core/error.ts';

export const BYTE_FORMATS = ['raw', 'hex', 'base64'] as const;
export type ByteFormat = (typeof BYTE_FORMATS)[number];

export function toByteFormat(name: string = 'raw'): ByteFormat {
  if (!BYTE_FORMATS.includes(name as ByteFormat)) throw invalidArgument('format', 'raw, hex or base64', name);
  return name as ByteFormat;
}

/** In memory of its own. `Buffer.from` would put short texts side by side in Node's shared pool. */
function toBytes(text: string): Buffer {
  return Buffer.alloc(text.length, text, 'latin1');
}

export function encodeBytes(bytes: Buffer, format: ByteFormat): Buffer {
  return format === 'raw' ? bytes : toBytes(bytes.toString(format));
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
  for await (const chunk of chunks) yield toBytes(decoder.write(chunk));
  yield toBytes(decoder.end());
}
