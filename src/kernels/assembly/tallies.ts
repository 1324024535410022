// Counts that are taken over every sample of an input, however long, so they must cost next to nothing.

/** Small enough to stay in the processor's cache. Loads may run a little past its end. */
const PIECE_BYTES = 1 << 16;
export const PIECE = memory.data(PIECE_BYTES + 256, 16);
/** Two tables, of a 32-bit count for each 16-bit word. */
export const WORD_COUNTS = memory.data(2 * 4 * 65536, 16);

function bump(table: usize, word: u32): void {
  const cell = table + 4 * word;
  store<u32>(cell, load<u32>(cell) + 1);
}

/** With two tables, the words take turns. */
export function countWords(byteCount: i32, tables: i32): void {
  const second = WORD_COUNTS + (tables - 1) * 4 * 65536;
  const end = PIECE + byteCount;
  let at = PIECE;
  for (; at + 8 <= end; at += 8) {
    bump(WORD_COUNTS, load<u16>(at));
    bump(second, load<u16>(at, 2));
    bump(WORD_COUNTS, load<u16>(at, 4));
    bump(second, load<u16>(at, 6));
  }
  for (; at + 2 <= end; at += 2) bump(at & 2 ? second : WORD_COUNTS, load<u16>(at));
}

/** Of whole 64-bit words. */
export function countOnes(byteCount: i32): i32 {
  let ones: u64 = 0;
  for (let at = PIECE; at < PIECE + byteCount; at += 8) ones += popcnt(load<u64>(at));
  return <i32>ones;
}

/** The bits of whole 64-bit words that differ from the next bit, which for the last is in the byte that follows. */
export function countTransitions(byteCount: i32): i32 {
  const lowBits = u64.MAX_VALUE / 255;
  let transitions: u64 = 0;
  for (let at = PIECE; at < PIECE + byteCount; at += 8) {
    const word = load<u64>(at);
    const next = ((word << 1) & ~lowBits) | ((load<u64>(at, 1) >> 7) & lowBits);
    transitions += popcnt(word ^ next);
  }
  return <i32>transitions;
}

/** Every byte of a sample is set where the two are equal. */
function equalSamples(a: v128, b: v128, sampleBytes: i32): v128 {
  if (sampleBytes === 1) return i8x16.eq(a, b);
  return sampleBytes === 2 ? i16x8.eq(a, b) : i32x4.eq(a, b);
}

/** The most times that a window's first sample comes in it. Windows are whole, and a multiple of 32 bytes long. */
export function fullestWindow(byteCount: i32, windowBytes: i32, sampleBytes: i32): i32 {
  let most = 0;
  for (let start = PIECE; start < PIECE + byteCount; start += windowBytes) {
    let first = v128.load32_splat(start);
    if (sampleBytes < 4) first = sampleBytes === 1 ? v128.load8_splat(start) : v128.load16_splat(start);
    let matches = i8x16.splat(0);
    for (let at = start; at < start + windowBytes; at += 32) {
      matches = i8x16.sub(matches, equalSamples(v128.load(at), first, sampleBytes));
      matches = i8x16.sub(matches, equalSamples(v128.load(at, 16), first, sampleBytes));
    }
    const sums = i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(matches));
    const low = i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 1);
    most = max(most, low + i32x4.extract_lane(sums, 2) + i32x4.extract_lane(sums, 3));
  }
  return most / sampleBytes;
}

/** Never false if the piece holds `length` equal samples in a row. It looks for 2 to 48. */
export function mayHoldRun(byteCount: i32, length: i32, sampleBytes: i32): bool {
  const span = min(length, 48) * sampleBytes;
  for (let at = PIECE; at < PIECE + byteCount; at += 16) {
    const first = v128.load(at);
    let equal = equalSamples(first, v128.load(at + sampleBytes), sampleBytes);
    // A third sample spares a branch that bytes would often take.
    if (length > 2) equal = v128.and(equal, equalSamples(first, v128.load(at + 2 * sampleBytes), sampleBytes));
    for (let offset = 3 * sampleBytes; v128.any_true(equal); offset += sampleBytes) {
      if (offset >= span) return true;
      equal = v128.and(equal, equalSamples(first, v128.load(at + offset), sampleBytes));
    }
  }
  return false;
}
