import { countOne } from './counters';

/** Counts windows of up to 24 bits, which start `stepBits` apart. The earliest bit is the lowest. */
export function countWindows(source: usize, bytes: u32, windowBits: u32, stepBits: u32, counters: usize): void {
  const mask: u32 = (1 << windowBits) - 1;
  for (let bit: u32 = 0; bit + windowBits <= 8 * bytes; bit += stepBits) {
    countOne(counters, (load<u32>(source + (bit >> 3)) >> (bit & 7)) & mask);
  }
}

/** Each 32-bit word's trailing zeros choose a row, up to the last, and the bits above its lowest one choose a cell. */
export function countFloats(source: usize, words: u32, rows: u32, cellBits: u32, counters: usize): void {
  const mask: u32 = (1 << cellBits) - 1;
  const lastRow: u32 = 1 << (rows - 1);
  for (const end = source + 4 * words; source < end; source += 4) {
    const word = load<u32>(source);
    const zeros = ctz(word | lastRow);
    countOne(counters, (zeros << cellBits) | ((word >> (zeros + 1)) & mask));
  }
}
