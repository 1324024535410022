import { lowBits } from './memory';

const pickOrder: usize = memory.data(16, 16);

/**
 * Makes each word of `words`, which hold random filler, from `samplesPerWord` samples. A group of samples that has
 * 2^k values replaces the low k bits. Any other group is stretched over the word, and the filler places it evenly.
 */
export function fillWords(
  samples: usize,
  count: u32,
  wordBytes: u32,
  samplesPerWord: u32,
  alphabetSize: f64,
  words: usize,
): void {
  const alphabet = <u64>alphabetSize;
  const wordBits = 8 * wordBytes;
  const mask = lowBits(wordBits);
  let values: u64 = 1;
  for (let sample: u32 = 0; sample < samplesPerWord; sample++) values *= alphabet;
  for (const end = words + count * wordBytes; words < end; words += wordBytes) {
    let group: u64 = 0;
    for (let sample: u32 = 0; sample < samplesPerWord; sample++, samples += wordBytes) {
      group = group * alphabet + (load<u64>(samples) & mask);
    }
    const filler =
      wordBytes === 1 ? <u64>load<u8>(words) : wordBytes === 2 ? <u64>load<u16>(words) : <u64>load<u32>(words);
    const word = popcnt(values) === 1 ? (filler & ~(values - 1)) | group : ((group << wordBits) | filler) / values;
    if (wordBytes === 1) store<u8>(words, <u8>word);
    else if (wordBytes === 2) store<u16>(words, <u16>word);
    else store<u32>(words, <u32>word);
  }
}

/** Keeps `width` bytes from `offset` on, of each word of 2, 4 or 8 bytes. */
export function pickBytes(source: usize, bytes: u32, wordBytes: u32, offset: u32, width: u32, picked: usize): void {
  const kept: u32 = (16 / wordBytes) * width;
  for (let byte: u32 = 0; byte < kept; byte++) {
    store<u8>(pickOrder + byte, (byte / width) * wordBytes + offset + (byte % width));
  }
  const order = v128.load(pickOrder);
  for (const end = source + bytes; source < end; source += 16, picked += kept) {
    v128.store64_lane(picked, i8x16.swizzle(v128.load(source), order), 0);
  }
}

/** Packs 1 or 4 bits of each byte, from bit `shift` up. The first byte's go lowest. It may write over its source. */
export function packBits(source: usize, bytes: u32, shift: u32, bits: u32, packed: usize): void {
  const end = source + bytes;
  if (bits === 1) {
    for (; source < end; source += 16, packed += 2) {
      store<u16>(packed, i8x16.bitmask(i16x8.shl(v128.load(source), 7 - shift)));
    }
    return;
  }
  for (; source < end; source += 16, packed += 8) {
    const nibbles = v128.and(i16x8.shr_u(v128.load(source), shift), i8x16.splat(15));
    const pairs = v128.and(v128.or(nibbles, i16x8.shr_u(nibbles, 4)), i16x8.splat(255));
    v128.store64_lane(packed, i8x16.narrow_i16x8_u(pairs, pairs), 0);
  }
}
