/** Large enough to spread the cost of a call into the platform, small enough to stay in cache, and the most that browsers fill. */
const PAD_BYTES: number = 64 * 1024;
const pad: Uint8Array<ArrayBuffer> = new Uint8Array(PAD_BYTES);
const padWords: BigInt64Array = new BigInt64Array(pad.buffer);

/** V8 compiles this to plain 64-bit operations, and four a turn are twice as fast as one. */
function xorWords(words: BigInt64Array): void {
  for (let index = 0; index < words.length; index += 4) {
    words[index] ^= padWords[index];
    words[index + 1] ^= padWords[index + 1];
    words[index + 2] ^= padWords[index + 2];
    words[index + 3] ^= padWords[index + 3];
  }
}

function xorPad(piece: Uint8Array): void {
  // Bytes off the wire are not aligned, so those before and after the whole words take the pad's last bytes.
  const wordsStart = Math.min(-piece.byteOffset & 7, piece.length);
  const wordCount = ((piece.length - wordsStart) >> 3) & ~3;
  if (wordCount > 0) xorWords(new BigInt64Array(piece.buffer, piece.byteOffset + wordsStart, wordCount));
  for (let index = 0; index < wordsStart; index++) piece[index] ^= pad[8 * wordCount + index];
  for (let index = wordsStart + 8 * wordCount; index < piece.length; index++) piece[index] ^= pad[index];
}

/** XORs into `bytes` a fresh pad, of which `fill` makes the first `count` bytes, piece by piece. */
export function mixInPad(bytes: Uint8Array, fill: (pad: Uint8Array<ArrayBuffer>, count: number) => void): void {
  for (let start = 0; start < bytes.length; start += PAD_BYTES) {
    const piece = bytes.subarray(start, start + PAD_BYTES);
    fill(pad, piece.length);
    xorPad(piece);
  }
  pad.fill(0, 0, bytes.length);
}
