// An anchor is a stretch of samples that is remembered, so that a copy of it can be noticed. Whether a stretch is
// one depends on its content, so a copy has its anchors in the same places. Its record is six u32: four that hold
// the samples, the offset of the first, and a rarity. Stretches up to a limit of rarity are anchors.
// Both functions return how many records they wrote, which is at most `room`.
import { lowBits, SPREADER } from './memory';

const RECORD_BYTES: u32 = 24;
const WORD_SPREADER: u32 = <u32>(SPREADER >> 32);
/** Keys lie at multiples of 16 bytes, and are short. So stretches that start there are 2^4 times as often anchors. */
const ALIGNED_SHIFT: u32 = 4;

function record(address: usize, low: u64, high: u64, offset: u32, rarity: u32): void {
  store<u64>(address, low);
  store<u64>(address, high, 8);
  store<u32>(address, offset, 16);
  store<u32>(address, rarity, 20);
}

function hashes(address: usize): v128 {
  return i32x4.mul(v128.load(address), i32x4.splat(WORD_SPREADER));
}

/** For samples that fill their bytes. A stretch is 16 bytes. */
export function findByteAnchors(source: usize, bytes: u32, limit: u32, records: usize, room: u32): u32 {
  const limits = i32x4.splat(limit);
  const alignedLimit = <u32>min<u64>(((<u64>limit + 1) << ALIGNED_SHIFT) - 1, u32.MAX_VALUE);
  const firstLimits = i32x4.replace_lane(limits, 0, alignedLimit);
  let found: u32 = 0;
  for (let block: u32 = 0; block + 16 <= bytes; block += 16) {
    const start = source + block;
    const least = i32x4.min_u(i32x4.min_u(hashes(start + 1), hashes(start + 2)), hashes(start + 3));
    if (!v128.any_true(v128.or(i32x4.le_u(hashes(start), firstLimits), i32x4.le_u(least, limits)))) continue;
    for (let offset = block; offset < block + 16 && offset + 16 <= bytes; offset++) {
      const rarity = (load<u32>(source + offset) * WORD_SPREADER) >> (offset === block ? ALIGNED_SHIFT : 0);
      if (rarity > limit) continue;
      if (found === room) return found;
      record(
        records + RECORD_BYTES * found++,
        load<u64>(source + offset),
        load<u64>(source + offset, 8),
        offset,
        rarity,
      );
    }
  }
  return found;
}

/** For any other samples. A stretch is two halves of `halfLength` samples, each a number below 2^64. */
export function findAnchors(
  source: usize,
  count: u32,
  sampleBytes: u32,
  alphabetSize: f64,
  halfLength: u32,
  limit: u32,
  records: usize,
  room: u32,
): u32 {
  const alphabet = <u64>alphabetSize;
  const mask = lowBits(8 * sampleBytes);
  const halfBytes = halfLength * sampleBytes;
  let halfValues: u64 = 1;
  for (let sample: u32 = 0; sample < halfLength; sample++) halfValues *= alphabet;
  let early: u64 = 0;
  let late: u64 = 0;
  let found: u32 = 0;
  for (let index: u32 = 0; index < count && found < room; index++, source += sampleBytes) {
    const crossing = index >= halfLength ? load<u64>(source - halfBytes) & mask : 0;
    const leaving = index >= 2 * halfLength ? load<u64>(source - 2 * halfBytes) & mask : 0;
    late = late * alphabet + (load<u64>(source) & mask) - crossing * halfValues;
    early = early * alphabet + crossing - leaving * halfValues;
    const rarity = <u32>((early * SPREADER) >> 32);
    if (rarity > limit || index + 1 < 2 * halfLength) continue;
    record(records + RECORD_BYTES * found++, early, late, index + 1 - 2 * halfLength, rarity);
  }
  return found;
}
