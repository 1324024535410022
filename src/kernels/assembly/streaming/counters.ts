// Large tables are counted in single bytes, four times as many of which fit in the processor's cache. A byte that
// wraps carries into the table's u32.

let bytes: usize = 0;
let table: usize = 0;

/** Both arrays are zeroed, and hold one element for each cell. */
export function startCounting(counters: usize, counts: usize): void {
  bytes = counters;
  table = counts;
}

export function countOne(counters: usize, cell: u32): void {
  const counter = counters + cell;
  const count = <u32>load<u8>(counter) + 1;
  store<u8>(counter, count);
  if (count === 256) store<u32>(table + 4 * (counter - bytes), load<u32>(table + 4 * (counter - bytes)) + 256);
}

/** Adds what the bytes still hold to the table. */
export function finishCounting(cells: u32): void {
  for (let cell: u32 = 0; cell < cells; cell += 4) {
    const rests = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(bytes + cell)));
    v128.store(table + 4 * cell, i32x4.add(v128.load(table + 4 * cell), rests));
  }
}
