/**
 * Takes differences of 32-bit words that lie `stride` words apart, `order` times over and in place. Returns how many
 * of the results have four equal bits from bit `order` up, as small numbers of either sign do.
 */
export function countSmallDifferences(words: usize, count: u32, stride: u32, order: u32): u32 {
  for (let pass: u32 = 0; pass < order; pass++) {
    count -= stride;
    for (let word = words; word < words + 4 * count; word += 16) {
      v128.store(word, i32x4.sub(v128.load(word + 4 * stride), v128.load(word)));
    }
  }
  let small: u32 = 0;
  for (let index: u32 = 0; index < count; index++) {
    small += <u32>((((load<u32>(words + 4 * index) >> order) + 1) & 15) < 2);
  }
  return small;
}
