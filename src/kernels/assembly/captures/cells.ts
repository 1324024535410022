// Finds one cell of a table's row.
import { byteAt, equals, findStop, isBlank, isDigit, LETTER_A, SPACE, skipBlanks, TAB } from './buffers';

const QUOTE: u32 = 34;

export let cellStart: usize = 0;
export let cellEnd: usize = 0;

/** Whether a digit comes before the field's end and before any letter, as it does not in a row of totals. */
export function holdsNumber(address: usize, separator: u32): bool {
  for (address = separator === SPACE ? skipBlanks(address) : address; !isDigit(byteAt(address)); address++) {
    const byte = byteAt(address);
    if (byte === separator || byte < SPACE || (byte | 32) - LETTER_A < 26) return false;
  }
  return true;
}

/** `findCell` by bit masks, for a short row with no quotes or blanks; -1 for any other. */
export function findPlainCell(start: usize, end: usize, separator: u32, column: i32): i32 {
  if (end - start >= 64) return -1;
  let separators: u64 = 0;
  let special: u64 = 0;
  for (let offset: usize = 0; offset < end - start; offset += 16) {
    const bytes = v128.load(start + offset);
    separators |= u64(i8x16.bitmask(equals(bytes, separator))) << offset;
    special |= u64(i8x16.bitmask(i8x16.le_u(bytes, i8x16.splat(i8(QUOTE))))) << offset;
  }
  const row = (u64(1) << (end - start)) - 1;
  const content = row & ~separators;
  if (separator === SPACE || content === 0 || (special & content) !== 0) return -1;

  let fieldEnds = separators | ~row;
  let first: u64 = 0;
  for (let field = 0; field < column; field++, fieldEnds &= fieldEnds - 1) first = ctz(fieldEnds) + 1;
  cellStart = min(start + usize(first), end);
  cellEnd = min(start + usize(ctz(fieldEnds)), end);
  return i32(popcnt(separators << clz(content))) + 1;
}

/** Sets `cellStart` and `cellEnd`, and returns the number of fields up to the last that is filled. */
export function findCell(address: usize, end: usize, separator: u32, column: i32): i32 {
  let filledCount = 0;
  cellStart = cellEnd = end;
  for (let field = 0; address < end; field++, address++) {
    while (isBlank(byteAt(address)) && (separator === SPACE || byteAt(address) !== separator)) address++;
    let first = address;
    const isQuoted = byteAt(address) === QUOTE;
    // A doubled quote closes one quoted stretch and opens the next.
    while (address < end && byteAt(address) === QUOTE) {
      do address++;
      while (address < end && byteAt(address) !== QUOTE);
      if (address < end) address++;
    }
    address = inline.always(findStop(address, separator, separator === SPACE ? TAB : separator));
    let last = address;
    while (last > first && isBlank(byteAt(last - 1))) last--;
    if (isQuoted && last - first >= 2 && byteAt(last - 1) === QUOTE) {
      last--;
      first = min(skipBlanks(first + 1), last);
    }
    if (last > first) filledCount = field + 1;
    if (field === column) {
      cellStart = first;
      cellEnd = last;
    }
  }
  return filledCount;
}
