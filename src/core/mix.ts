// The mix: what makes unseeded bytes at least as unpredictable as the platform's CSPRNG.

/** Large enough to spread the cost of a call into the platform, small enough to stay in cache, and the most that browsers fill. */
const PAD_BYTES: number = 64 * 1024;

// Node loads part of this function at its first call, and a `vm` timeout in that load breaks it for the whole process.
// So the first call is made here, for no bytes, where no caller's timeout can cut it short.
crypto.getRandomValues(new Uint8Array(0));

/** A mix takes the pad for itself, since an async hook can start another mix from inside the platform's call. */
let sparePad: Uint8Array<ArrayBuffer> | undefined;

/** V8 compiles this to plain 64-bit operations, and four a turn are twice as fast as one. */
function xorWords(words: BigInt64Array, padWords: BigInt64Array): void {
  for (let index = 0; index < words.length; index += 4) {
    words[index] ^= padWords[index];
    words[index + 1] ^= padWords[index + 1];
    words[index + 2] ^= padWords[index + 2];
    words[index + 3] ^= padWords[index + 3];
  }
}

function xorPad(piece: Uint8Array, pad: Uint8Array): void {
  // Bytes off the wire are not aligned, so those before and after the whole words take the pad's last bytes.
  const wordsStart = Math.min(-piece.byteOffset & 7, piece.length);
  const wordCount = ((piece.length - wordsStart) >> 3) & ~3;
  if (wordCount > 0) {
    xorWords(new BigInt64Array(piece.buffer, piece.byteOffset + wordsStart, wordCount), new BigInt64Array(pad.buffer));
  }
  for (let index = 0; index < wordsStart; index++) piece[index] ^= pad[8 * wordCount + index];
  for (let index = wordsStart + 8 * wordCount; index < piece.length; index++) piece[index] ^= pad[index];
}

/**
 * XORs fresh bytes from the platform's CSPRNG into `bytes`. They are partly unmixed until it returns, and stay so if it
 * is cut short, so they must lie in memory that no caller can see yet.
 */
export function mixInPlatformRandom(bytes: Uint8Array): void {
  const pad = sparePad ?? new Uint8Array(PAD_BYTES);
  sparePad = undefined;
  for (let start = 0; start < bytes.length; start += PAD_BYTES) {
    const piece = bytes.subarray(start, start + PAD_BYTES);
    crypto.getRandomValues(pad.subarray(0, piece.length));
    xorPad(piece, pad);
  }
  pad.fill(0, 0, bytes.length);
  sparePad = pad;
}
