// A weight is a count of ones.
import { countOne } from './counters';
import { addTo, addToReal, lowBits } from './memory';

/** Maps each byte to a 2-bit symbol, and counts the windows of `length` symbols. The earliest symbol is the lowest. */
export function countSymbolWindows(source: usize, bytes: u32, symbols: usize, length: u32, counters: usize): void {
  const newest = 2 * (length - 1);
  let window: u32 = 0;
  for (let byte: u32 = 0; byte < bytes; byte++) {
    window = (window >> 2) | ((<u32>load<u8>(symbols + load<u8>(source + byte))) << newest);
    if (byte + 1 >= length) countOne(counters, window);
  }
}

/** The weight of a block of 16 bytes or more, XORed with the one `lag` bytes on unless that is 0. */
function longWeight(block: usize, blockBytes: u32, lag: u32): u32 {
  const otherMask = i32x4.splat(lag === 0 ? 0 : -1);
  let sums = i32x4.splat(0);
  for (const end = block + blockBytes; block < end; block += 16) {
    const ones = i8x16.popcnt(v128.xor(v128.load(block), v128.and(v128.load(block + lag), otherMask)));
    sums = i32x4.add(sums, i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(ones)));
  }
  const halves = i64x2.extract_lane(sums, 0) + i64x2.extract_lane(sums, 1);
  return <u32>halves + <u32>(halves >> 32);
}

/**
 * A block's score is twice its weight plus its first bit. That bit breaks ties, so that exactly half of all blocks
 * score more than their number of bits. Those are called heavy.
 */
export function blockScores(source: usize, blocks: u32, blockBytes: u32, scores: usize): void {
  const mask = lowBits(8 * min<u32>(blockBytes, 8));
  for (const end = scores + 4 * blocks; scores < end; scores += 4, source += blockBytes) {
    const start = load<u64>(source);
    const weight = blockBytes <= 8 ? <u32>popcnt(start & mask) : longWeight(source, blockBytes, 0);
    store<u32>(scores, (weight << 1) | (<u32>start & 1));
  }
}

/** Replaces the scores with those of the `pairs` blocks that are twice as long. */
export function addScorePairs(scores: usize, pairs: u32): void {
  for (let offset: u32 = 0; offset < 4 * pairs; offset += 16) {
    const low = v128.load(scores + 2 * offset);
    const high = v128.load(scores + 2 * offset, 16);
    const seconds = v128.and(i32x4.shuffle(low, high, 1, 3, 5, 7), i32x4.splat(~1));
    v128.store(scores + offset, i32x4.add(i32x4.shuffle(low, high, 0, 2, 4, 6), seconds));
  }
}

/** Counts the windows of `length` blocks by which of them are heavy. The earliest block is the lowest bit. */
export function countHeavyWindows(scores: usize, blocks: u32, blockBits: u32, length: u32, counters: usize): void {
  let window: u32 = 0;
  for (let block: u32 = 0; block < blocks; block++) {
    window = (window >> 1) | ((<u32>(load<u32>(scores + 4 * block) > blockBits)) << (length - 1));
    if (block + 1 >= length) countOne(counters, window);
  }
}

/** Counts blocks by weight. With a `lag`, each is first XORed with the block that many bytes on. */
export function countWeights(source: usize, blocks: u32, blockBytes: u32, lag: u32, counts: usize): void {
  const mask = lowBits(8 * min<u32>(blockBytes, 8));
  const otherMask: u64 = lag === 0 ? 0 : mask;
  for (const end = source + blocks * blockBytes; source < end; source += blockBytes) {
    if (blockBytes > 8) addTo(counts, longWeight(source, blockBytes, lag));
    else addTo(counts, <u32>popcnt((load<u64>(source) & mask) ^ (load<u64>(source + lag) & otherMask)));
  }
}

/**
 * A signature has a base-3 digit for each of the last `length` words, the earliest lowest: 0 for a weight over
 * `margin` below half, 2 for one as far above, and otherwise 1. For each signature, `sums` holds two f64: how many
 * words followed it, and their ones beyond half.
 */
export function countSignatures(
  source: usize,
  words: u32,
  wordBytes: u32,
  margin: i32,
  length: u32,
  sums: usize,
): void {
  const mask = lowBits(8 * wordBytes);
  const newest: u32 = 3 ** (length - 1);
  let signature: u32 = 0;
  for (let word: u32 = 0; word < words; word++, source += wordBytes) {
    const excess = <i32>popcnt(load<u64>(source) & mask) - 4 * wordBytes;
    if (word >= length) {
      addToReal(sums, 2 * signature, 1);
      addToReal(sums, 2 * signature + 1, <f64>excess);
    }
    signature = signature / 3 + newest * (<u32>(excess >= -margin) + <u32>(excess > margin));
  }
}
