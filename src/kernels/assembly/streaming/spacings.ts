import { addTo, lowBits } from './memory';

const MOST_DIGIT_BITS: u32 = 11;
const starts: usize = memory.data(4 << MOST_DIGIT_BITS, 16);

/** Makes each u64 point from `bits` bits, from bit `shift` up, of each of `dimensions` words. */
export function joinPoints(
  source: usize,
  count: u32,
  wordBytes: u32,
  dimensions: u32,
  shift: u32,
  bits: u32,
  points: usize,
): void {
  const mask = lowBits(bits);
  for (const end = points + 8 * count; points < end; points += 8) {
    let point: u64 = 0;
    for (let word: u32 = 0; word < dimensions; word++, source += wordBytes) {
      point = (point << bits) | ((load<u64>(source) >> shift) & mask);
    }
    store<u64>(points, point);
  }
}

/** A radix sort of u64 between two arrays. Returns the one that holds the result. */
function sort(values: usize, count: u32, spare: usize): usize {
  let all: u64 = 0;
  for (let index: u32 = 0; index < count; index++) all |= load<u64>(values + 8 * index);
  const digitBits = min(MOST_DIGIT_BITS, 32 - clz(count));
  const mask: u32 = (1 << digitBits) - 1;
  for (let shift: u32 = 0; shift < 64 - <u32>clz(all); shift += digitBits) {
    const end = values + 8 * count;
    memory.fill(starts, 0, 4 << digitBits);
    for (let value = values; value < end; value += 8) addTo(starts, <u32>(load<u64>(value) >> shift) & mask, 8);
    for (let digit: u32 = 0, next = <u32>spare; digit <= mask; digit++) {
      const size = load<u32>(starts + 4 * digit);
      store<u32>(starts + 4 * digit, next);
      next += size;
    }
    for (let address = values; address < end; address += 8) {
      const value = load<u64>(address);
      const slot = starts + 4 * (<u32>(value >> shift) & mask);
      const target = load<u32>(slot);
      store<u64>(target, value);
      store<u32>(slot, target + 8);
    }
    const sorted = spare;
    spare = values;
    values = sorted;
  }
  return values;
}

/** How many disjoint pairs of equal spacings lie between the distinct points. It spoils both arrays. */
export function countEqualSpacings(points: usize, count: u32, spare: usize): u32 {
  const sorted = sort(points, count, spare);
  let spacingCount: u32 = 0;
  for (let index: u32 = 1; index < count; index++) {
    const spacing = load<u64>(sorted + 8 * index) - load<u64>(sorted + 8 * index - 8);
    store<u64>(sorted + 8 * spacingCount, spacing);
    spacingCount += <u32>(spacing !== 0);
  }
  const spacings = sort(sorted, spacingCount, sorted === points ? spare : points);
  let pairs: u32 = 0;
  for (let index: u32 = 1; index < spacingCount; index++) {
    if (load<u64>(spacings + 8 * index) !== load<u64>(spacings + 8 * index - 8)) continue;
    pairs++;
    index++;
  }
  return pairs;
}
