// Bytes as text, without Node's Buffer.

export function toHex(bytes: Uint8Array): string {
  return bytes.reduce((hex, byte) => hex + byte.toString(16).padStart(2, '0'), '');
}

/** The caller checks that `hex` is pairs of hex digits. */
export function fromHex(hex: string): Uint8Array {
  return new Uint8Array(hex.length / 2).map((_, index) => Number.parseInt(hex.slice(2 * index, 2 * index + 2), 16));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}
