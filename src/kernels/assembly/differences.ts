// Sums of a wave over the differences of a byte stream. Each of a vector's 16 lanes keeps its own sums, so one pass
// serves every word size that divides 16 bytes.

export const CHUNK_BYTES = 1 << 18;
/** Room for the bytes before a chunk, which its first differences reach back to. */
export const HISTORY_BYTES = 3 << 14;
export const CHUNK = memory.data(HISTORY_BYTES + CHUNK_BYTES, 64) + HISTORY_BYTES;
/** The wave: 16 cosines and then 16 sines, from -7 to 7, by the value of a nibble. */
export const WAVE = memory.data(32, 16);
/** The result: each lane's sum of cosines, and then of sines, as i32. */
export const SUMS = memory.data(128, 16);

/** Sixteen terms of at most 7 fit a byte, and 256 of those sums fit 16 bits. */
const SHORT_RUN = 16 * 16;
const LONG_RUN = 256 * SHORT_RUN;

function difference(at: usize, lag: usize, order: i32, isXor: bool): v128 {
  const now = v128.load(at);
  const first = v128.load(at - lag);
  if (order === 1) return isXor ? v128.xor(now, first) : i8x16.sub(now, first);
  const second = v128.load(at - 2 * lag);
  if (order === 2) {
    return isXor ? v128.xor(v128.xor(now, first), second) : i8x16.add(i8x16.sub(now, first), i8x16.sub(second, first));
  }
  const third = v128.load(at - 3 * lag);
  if (isXor) return v128.xor(v128.xor(now, first), v128.xor(second, third));
  const inner = i8x16.sub(second, first);
  return i8x16.add(i8x16.add(i8x16.sub(now, third), inner), i8x16.add(inner, inner));
}

function addEightLanes(sums: usize, lanes: v128): void {
  v128.store(sums, i32x4.add(v128.load(sums), i32x4.extend_low_i16x8_s(lanes)));
  v128.store(sums, i32x4.add(v128.load(sums, 16), i32x4.extend_high_i16x8_s(lanes)), 16);
}

function sumRun(at: usize, end: usize, lag: usize, shift: i32, order: i32, isXor: bool): void {
  const cosines = v128.load(WAVE);
  const sines = v128.load(WAVE, 16);
  const nibbleMask = i8x16.splat(15);
  let lowCosines = i16x8.splat(0);
  let highCosines = lowCosines;
  let lowSines = lowCosines;
  let highSines = lowCosines;
  while (at < end) {
    let cosine = i8x16.splat(0);
    let sine = cosine;
    for (const stop = min(end, at + SHORT_RUN); at < stop; at += 16) {
      const nibbles = v128.and(i16x8.shr_u(inline.always(difference(at, lag, order, isXor)), shift), nibbleMask);
      cosine = i8x16.add(cosine, i8x16.swizzle(cosines, nibbles));
      sine = i8x16.add(sine, i8x16.swizzle(sines, nibbles));
    }
    lowCosines = i16x8.add(lowCosines, i16x8.extend_low_i8x16_s(cosine));
    highCosines = i16x8.add(highCosines, i16x8.extend_high_i8x16_s(cosine));
    lowSines = i16x8.add(lowSines, i16x8.extend_low_i8x16_s(sine));
    highSines = i16x8.add(highSines, i16x8.extend_high_i8x16_s(sine));
  }
  addEightLanes(SUMS, lowCosines);
  addEightLanes(SUMS + 32, highCosines);
  addEightLanes(SUMS + 64, lowSines);
  addEightLanes(SUMS + 96, highSines);
}

/** Over the chunk's bytes from `from` up to `to`, both multiples of 16. `shift` is 4 for the high nibble, or 0. */
export function sumWave(from: usize, to: usize, lag: usize, order: i32, isXor: bool, shift: i32): void {
  memory.fill(SUMS, 0, 128);
  for (let at = CHUNK + from; at < CHUNK + to; at += LONG_RUN) {
    const end = min(CHUNK + to, at + LONG_RUN);
    // One copy of the loop for each kind of difference, so that none has a branch inside it.
    if (isXor) {
      if (order === 1) inline.always(sumRun(at, end, lag, shift, 1, true));
      else if (order === 2) inline.always(sumRun(at, end, lag, shift, 2, true));
      else inline.always(sumRun(at, end, lag, shift, 3, true));
    } else if (order === 1) inline.always(sumRun(at, end, lag, shift, 1, false));
    else if (order === 2) inline.always(sumRun(at, end, lag, shift, 2, false));
    else inline.always(sumRun(at, end, lag, shift, 3, false));
  }
}
