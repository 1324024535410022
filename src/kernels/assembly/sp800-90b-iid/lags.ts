// Sections 5.1.9 and 5.1.10: each sample beside the one that comes `lag` later.

/** This many products of bytes can be summed in four 32-bit lanes, and the lanes added, without overflow. */
const PRODUCTS_PER_SUM: i32 = 16384;

export function laneSum(lanes: v128): i32 {
  const halves = i32x4.add(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1);
}

export function periodicity(samples: usize, length: i32, lag: i32): i32 {
  const end = samples + length - lag;
  let matches = 0;
  let here = samples;
  for (; here + 16 <= end; here += 16) {
    matches += popcnt(i8x16.bitmask(i8x16.eq(v128.load(here), v128.load(here + lag))));
  }
  for (; here < end; here++) matches += i32(load<u8>(here) === load<u8>(here + lag));
  return matches;
}

export function covariance(samples: usize, length: i32, lag: i32): f64 {
  const end = samples + length - lag;
  let total: f64 = 0;
  let here = samples;
  while (here + 8 <= end) {
    let sums = i32x4.splat(0);
    for (const stop = min(end, here + PRODUCTS_PER_SUM); here + 8 <= stop; here += 8) {
      sums = i32x4.add(sums, i32x4.dot_i16x8_s(v128.load8x8_u(here), v128.load8x8_u(here + lag)));
    }
    total += laneSum(sums);
  }
  for (; here < end; here++) total += <i32>load<u8>(here) * <i32>load<u8>(here + lag);
  return total;
}
