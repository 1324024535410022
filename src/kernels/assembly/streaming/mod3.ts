import { countOne } from './counters';
import { lowBits } from './memory';

/**
 * Writes each block's remainder on division by 3, and returns how many it wrote. Blocks of all ones are left out,
 * which makes the three remainders exactly equally likely.
 */
export function blockResidues(source: usize, blocks: u32, blockBytes: u32, residues: usize): u32 {
  const mask = lowBits(8 * min<u32>(blockBytes, 8));
  let kept: u32 = 0;
  for (const end = source + blocks * blockBytes; source < end; source += blockBytes) {
    let common = mask;
    let sum: u64 = 0;
    for (let offset: u32 = 0; offset < blockBytes; offset += 8) {
      const part = load<u64>(source + offset) & mask;
      common &= part;
      // Every even power of two leaves 1, so a number leaves the same as the sum of its pieces.
      sum += (part & 0xffffffff) + (part >> 32);
    }
    store<u8>(residues + kept, <u32>((sum & 0xffffff) + (sum >> 24)) % 3);
    kept += <u32>(common !== mask);
  }
  return kept;
}

/** Replaces the remainders with those of the `pairs` blocks that are twice as long. */
export function addResiduePairs(residues: usize, pairs: u32): void {
  const reduced = i8x16(0, 1, 2, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
  for (let pair: u32 = 0; pair < pairs; pair += 16) {
    const low = i16x8.extadd_pairwise_i8x16_u(v128.load(residues + 2 * pair));
    const high = i16x8.extadd_pairwise_i8x16_u(v128.load(residues + 2 * pair, 16));
    v128.store(residues + pair, i8x16.swizzle(reduced, i8x16.narrow_i16x8_u(low, high)));
  }
}

/** Counts the windows of `length` remainders, as base-3 numbers whose lowest digit is the earliest. */
export function countResidueWindows(residues: usize, count: i32, length: i32, counters: usize): void {
  const cells: u32 = 3 ** length;
  let window: u32 = 0;
  // Going backwards takes a multiplication at each step, where going forwards would take a division.
  for (let index = count - 1; index >= 0; index--) {
    const leaving = index + length < count ? <u32>load<u8>(residues + index + length) : 0;
    window = 3 * window + (<u32>load<u8>(residues + index) - leaving * cells);
    if (index + length <= count) countOne(counters, window);
  }
}
