import { BLOCK_BYTES, MOST_VALUES } from './codes';

export const TAB: u32 = 9;
export const LINE_FEED: u32 = 10;
export const CARRIAGE_RETURN: u32 = 13;
export const SPACE: u32 = 32;
export const PLUS: u32 = 43;
export const MINUS: u32 = 45;
export const ZERO: u32 = 48;
export const LETTER_A: u32 = 97;

/** Room for a closing line feed, and for vectors that run past the end. */
const SLACK: i32 = 64;

export const raw: usize = heap.alloc(BLOCK_BYTES + SLACK);
export const text: usize = heap.alloc(BLOCK_BYTES + SLACK);
export const output: usize = heap.alloc(MOST_VALUES * sizeof<f64>() + SLACK);
/** The line of each number, counted from the start of the block. */
export const valueLines: usize = heap.alloc(MOST_VALUES * sizeof<u32>() + SLACK);
/** The low 32 bits of each integer that is too large for a double to hold exactly. */
export const lowWords: usize = heap.alloc(MOST_VALUES * sizeof<u32>() + SLACK);
export const classes: usize = heap.alloc(256);

export let problem: i32 = 0;
export let problemLine: i32 = 0;
export let problemAddress: usize = 0;

/** Records a problem, and gives the result by which every scan reports one. */
export function fail(code: i32, line: i32, address: usize): i32 {
  problem = code;
  problemLine = line;
  problemAddress = address;
  return -1;
}

export function byteAt(address: usize): u32 {
  return load<u8>(address);
}

export function classAt(address: usize): i32 {
  return load<u8>(classes + load<u8>(address));
}

export function isBlank(byte: u32): bool {
  return byte === SPACE || byte === TAB;
}

export function isDigit(byte: u32): bool {
  return byte - ZERO < 10;
}

export function equals(bytes: v128, byte: u32): v128 {
  return i8x16.eq(bytes, i8x16.splat(i8(byte)));
}

/** The first `stop` or `otherStop`, or else the end of the line. */
export function findStop(address: usize, stop: u32, otherStop: u32): usize {
  let found = 0;
  for (; found === 0; address += 16) {
    const bytes = v128.load(address);
    const lineEnds = v128.or(equals(bytes, LINE_FEED), equals(bytes, CARRIAGE_RETURN));
    found = i8x16.bitmask(v128.or(lineEnds, v128.or(equals(bytes, stop), equals(bytes, otherStop))));
  }
  return address - 16 + ctz(found);
}

export function skipBlanks(address: usize): usize {
  while (inline.always(isBlank(byteAt(address)))) address++;
  return address;
}

/** Steps over `0x` in radix 16, `0o` in radix 8 and `0b` in radix 2. */
export function skipRadixMark(address: usize, radix: u32): usize {
  const letter: u32 = radix === 16 ? 120 : radix === 8 ? 111 : radix === 2 ? 98 : 0;
  // Without branches: a leading zero is as unpredictable as the capture.
  return address + 2 * (usize(byteAt(address) === ZERO) & usize((byteAt(address + 1) | 32) === letter));
}
