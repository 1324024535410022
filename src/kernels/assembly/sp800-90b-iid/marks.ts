// Marks are one bit for each sample, first sample lowest. Those past the last sample mean nothing.

/** Vector loads and stores may run this far past the end of a buffer. */
const MARGIN: i32 = 64;

export function reserve(bytes: i32): usize {
  return heap.alloc(bytes + MARGIN);
}

/** Marks each sample that is at least `threshold`. */
export function markHighs(samples: usize, length: i32, threshold: i32, marks: usize): void {
  const thresholds = i8x16.splat(<i8>threshold);
  for (let index = 0; index < length; index += 16) {
    store<u16>(marks + (index >> 3), i8x16.bitmask(i8x16.ge_u(v128.load(samples + index), thresholds)));
  }
}

/** Marks each sample that is no greater than the next. */
export function markRises(samples: usize, length: i32, marks: usize): void {
  for (let index = 0; index < length; index += 16) {
    const here = samples + index;
    store<u16>(marks + (index >> 3), i8x16.bitmask(i8x16.le_u(v128.load(here), v128.load(here, 1))));
  }
}

/**
 * The standard's two conversions of binary data, which take 8 bits at a time. The marks are conversion II already,
 * once the last byte is padded with zeros: it is only searched for equal bytes, so the order of bits does not matter.
 * `weights` gets conversion I, the number of ones in each byte.
 */
export function convertBits(marks: usize, length: i32, weights: usize): void {
  const last = marks + (length >> 3);
  store<u8>(last, <i32>load<u8>(last) & ((1 << (length & 7)) - 1));
  for (let index = 0; index << 3 < length; index += 16) {
    v128.store(weights + index, i8x16.popcnt(v128.load(marks + index)));
  }
}
