// The one place where bytes become text. Windows PowerShell's `>` writes UTF-16, and says so with a byte-order mark.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';

/** For a text that opens with these bytes. */
export function textDecoder(start: Uint8Array): InstanceType<typeof TextDecoder> {
  return new TextDecoder(getBOMEncoding(start) ?? undefined);
}

export function decodeText(contents: Uint8Array): string {
  return textDecoder(contents).decode(contents);
}
