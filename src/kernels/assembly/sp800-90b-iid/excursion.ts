// Section 5.1.1: how far the running sum strays from its expected value.
import { laneSum } from './lags';

const BLOCK: i32 = 16;

/** `spread` is the highest sample less the lowest. A block that starts too far from the record is only summed. */
export function excursion(samples: usize, length: i32, mean: f64, spread: i32): f64 {
  const reach: f64 = BLOCK * spread;
  let record: f64 = 0;
  let sum = 0;
  for (let start = 0; start < length; start += BLOCK) {
    if (start + BLOCK <= length && abs(<f64>sum - mean * start) + reach < record) {
      sum += laneSum(i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(v128.load(samples + start))));
      continue;
    }
    for (let index = start, end = min(length, start + BLOCK); index < end; index++) {
      sum += load<u8>(samples + index);
      const distance = abs(<f64>sum - mean * (index + 1));
      if (distance > record) record = distance;
    }
  }
  return record;
}
