const SPAN_SIZE: u32 = 256;
/** The byte values that the pivots of a column can make, as a list and as flags. */
const spanned: usize = memory.data(SPAN_SIZE);
const isSpanned: usize = memory.data(SPAN_SIZE);

function xorRows(target: usize, first: usize, second: usize, from: u32, to: u32): void {
  for (let offset = from; offset < to; offset += 16) {
    v128.store(target + offset, v128.xor(v128.load(first + offset), v128.load(second + offset)));
  }
}

/**
 * The rank over GF(2) of a matrix whose rows are windows of `rowBytes`, a multiple of 16, that start `step` bytes apart.
 * Each is XORed with the next, so that a parity that is always odd lowers the rank too.
 * `scratch` holds `rows` + 256 rows. Elimination takes a byte of columns at a time, by the method of the Four Russians.
 */
export function rankOfWindows(source: usize, rows: u32, rowBytes: u32, step: u32, scratch: usize): u32 {
  const sums = scratch;
  const matrix = sums + SPAN_SIZE * rowBytes;
  const end = matrix + rows * rowBytes;
  for (let row = matrix; row < end; row += rowBytes, source += step) xorRows(row, source, source + step, 0, rowBytes);
  memory.fill(sums, 0, rowBytes);

  let rank: u32 = 0;
  for (let column: u32 = 0; column < rowBytes; column++) {
    const from = column & ~15;
    memory.fill(isSpanned, 0, SPAN_SIZE);
    store<u8>(isSpanned, 1);
    let spanSize: u32 = 1;
    for (let row = matrix + rank * rowBytes; row < end; row += rowBytes) {
      const byte = <u32>load<u8>(row + column);
      if (load<u8>(isSpanned + byte)) {
        xorRows(row, row, sums + byte * rowBytes, from, rowBytes);
        continue;
      }
      for (let index: u32 = 0; index < spanSize; index++) {
        const old = <u32>load<u8>(spanned + index);
        store<u8>(spanned + spanSize + index, old ^ byte);
        store<u8>(isSpanned + (old ^ byte), 1);
        xorRows(sums + (old ^ byte) * rowBytes, sums + old * rowBytes, row, from, rowBytes);
      }
      spanSize *= 2;
      // The pivot leaves the matrix, and the first row that is left takes its place.
      memory.copy(row, matrix + rank * rowBytes, rowBytes);
      rank++;
    }
  }
  return rank;
}
