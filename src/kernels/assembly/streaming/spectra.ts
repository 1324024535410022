// Fourier transforms of tables of counts, in place. They wrap at 32 bits, which spoils only the total, or a sum
// that is already far beyond chance.

/** The Walsh-Hadamard transform of 4 or more cells. Returns the mask, other than 0, whose sum is furthest from zero. */
export function strongestParity(counts: usize, cells: u32): u32 {
  const end = counts + 4 * cells;
  for (let address = counts; address < end; address += 16) {
    const four = v128.load(address);
    const pairs = i32x4.add(i32x4.shuffle(four, four, 1, 0, 3, 2), i32x4.mul(four, i32x4(1, -1, 1, -1)));
    v128.store(address, i32x4.add(i32x4.shuffle(pairs, pairs, 2, 3, 0, 1), i32x4.mul(pairs, i32x4(1, 1, -1, -1))));
  }
  for (let half: u32 = 16; half < 4 * cells; half *= 2) {
    for (let block = counts; block < end; block += 2 * half) {
      for (let address = block; address < block + half; address += 16) {
        const low = v128.load(address);
        const high = v128.load(address + half);
        v128.store(address, i32x4.add(low, high));
        v128.store(address + half, i32x4.sub(low, high));
      }
    }
  }
  let strongest: u32 = 1;
  let most: u32 = 0;
  for (let mask: u32 = 1; mask < cells; mask++) {
    const size = <u32>abs(load<i32>(counts + 4 * mask));
    if (size <= most) continue;
    most = size;
    strongest = mask;
  }
  return strongest;
}

/**
 * The transform over base-3 digits. A sum is a + b·w, where w is a cube root of 1: `counts` becomes the a, and
 * `others`, which is zeroed, the b. Returns the digits' multipliers, not all 0, whose sum is furthest from zero.
 */
export function strongestTernarySum(counts: usize, cells: u32, others: usize): u32 {
  for (let third: u32 = 4; third < 4 * cells; third *= 3) {
    for (let block: u32 = 0; block < 4 * cells; block += 3 * third) {
      for (let first = block; first < block + third; first += 4) {
        const second = first + third;
        const last = second + third;
        const a0 = load<i32>(counts + first);
        const a1 = load<i32>(counts + second);
        const a2 = load<i32>(counts + last);
        const b0 = load<i32>(others + first);
        const b1 = load<i32>(others + second);
        const b2 = load<i32>(others + last);
        store<i32>(counts + first, a0 + a1 + a2);
        store<i32>(others + first, b0 + b1 + b2);
        store<i32>(counts + second, a0 - b1 + b2 - a2);
        store<i32>(others + second, b0 + a1 - b1 - a2);
        store<i32>(counts + last, a0 - b2 + b1 - a1);
        store<i32>(others + last, b0 + a2 - b2 - a1);
      }
    }
  }
  let strongest: u32 = 1;
  let most: f64 = 0;
  for (let multipliers: u32 = 1; multipliers < cells; multipliers++) {
    const a = <f64>load<i32>(counts + 4 * multipliers);
    const b = <f64>load<i32>(others + 4 * multipliers);
    const squaredLength = a * a - a * b + b * b;
    if (squaredLength <= most) continue;
    most = squaredLength;
    strongest = multipliers;
  }
  return strongest;
}
