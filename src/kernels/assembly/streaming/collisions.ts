import { addToReal, lowBits, SPREADER } from './memory';

/**
 * Looks for each window of up to 8 bytes among the earlier ones. Where windows overlap, the bytes that one shares
 * with the last are its context, and only earlier windows with that context can equal it: its rivals.
 * Adds the repeats and the rivals to the two f64 at `sums`. `slots` is 2^slotBits zeroed u64, more than `count`.
 */
export function countCollisions(
  source: usize,
  count: u32,
  windowBytes: u32,
  step: u32,
  slots: usize,
  slotBits: u32,
  sums: usize,
): void {
  const mask = lowBits(8 * windowBytes);
  const overlaps = step < windowBytes;
  const hashed = overlaps ? lowBits(8 * (windowBytes - step)) : mask;
  const lastSlot: u32 = (1 << slotBits) - 1;
  let repeats: u32 = 0;
  let rivals: u64 = 0;
  // An empty slot holds 0, so the window 0 is kept apart.
  let hasZero = false;
  for (let index: u32 = 0; index < count; index++, source += step) {
    const window = load<u64>(source) & mask;
    const key = window & hashed;
    let isRepeat = hasZero && window === 0;
    let sharingKey = <u32>(hasZero && key === 0);
    const spread = key * SPREADER;
    let slot = <u32>(((spread ^ (spread >> 32)) * SPREADER) >> (64 - slotBits));
    for (let held = load<u64>(slots + 8 * slot); held !== 0; held = load<u64>(slots + 8 * slot)) {
      sharingKey += <u32>((held & hashed) === key);
      if (held === window) isRepeat = true;
      slot = (slot + 1) & lastSlot;
    }
    rivals += overlaps ? sharingKey : index - repeats;
    if (isRepeat) repeats++;
    else if (window === 0) hasZero = true;
    else store<u64>(slots + 8 * slot, window);
  }
  addToReal(sums, 0, repeats);
  addToReal(sums, 1, <f64>rivals);
}
