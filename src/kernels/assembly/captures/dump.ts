// The output of xxd, hexdump, od and GDB. A row is held until the next offset has confirmed its length.
import { byteAt, classAt, fail, LINE_FEED, MINUS, output, skipBlanks, skipRadixMark, text } from './buffers';
import { BAD_VALUE, BLOCK_BYTES, LONG_REPEAT, MOST_REPEATED_BYTES, WRONG_OFFSET, WRONG_WIDTH } from './codes';

const STAR: u32 = 42;
const COLON: u32 = 58;
/** " <" and ">:", which enclose the symbol that GDB prints after an address. */
const SYMBOL_START: u16 = 0x3c20;
const SYMBOL_END: u16 = 0x3a3e;
const MOST_ROW_BYTES: i32 = 1024;

/** Where the next scan of this block starts, or 0 when the block is done: a `*` can stand for more than `output` holds. */
export let resumeAddress: usize = 0;
let line = 0;

const row: usize = heap.alloc(MOST_ROW_BYTES + 8);
let rowLength = 0;
/** The offset of the held row, or -1 before the first. */
let rowOffset: i64 = -1;
let isRepeating = false;
let starLine = 0;
let digitsEnd: usize = 0;

function readDigits(address: usize, radix: u32, end: usize): u64 {
  let value: u64 = 0;
  for (let code = classAt(address); code < i32(radix) && address < end; code = classAt(++address)) {
    value = value * radix + code;
  }
  digitsEnd = address;
  return value;
}

function skipSymbol(address: usize): usize {
  if (load<u16>(address) !== SYMBOL_START) return address;
  for (; byteAt(address) !== LINE_FEED; address++) {
    if (load<u16>(address) === SYMBOL_END && byteAt(address + 2) <= 32) return address + 1;
  }
  return address;
}

function nextLine(address: usize): usize {
  while (byteAt(address) !== LINE_FEED) address++;
  return address + 1;
}

/**
 * Returns the number of bytes in `output`. The words of a row lie within `wordsWidth` characters of its offset;
 * the rest of the line is the same bytes as text. A `wordDigits` of 0 allows words of any length. `areJoined` says
 * that no blanks part the words.
 */
export function scanDump(
  length: i32,
  offsetRadix: u32,
  wordRadix: u32,
  wordDigits: i32,
  wordBytes: i32,
  wordsWidth: i32,
  isLittleEndian: bool,
  areJoined: bool,
): i32 {
  let target = output;
  let address = resumeAddress || text;
  if (resumeAddress === 0) line = 0;
  resumeAddress = 0;

  for (; address < text + length; address = nextLine(address), line++) {
    address = skipBlanks(address);
    if (byteAt(address) === LINE_FEED) continue;
    if (byteAt(address) === STAR && rowLength > 0 && byteAt(skipBlanks(address + 1)) === LINE_FEED) {
      isRepeating = true;
      starLine = line;
      continue;
    }

    const start = address;
    const offset = i64(readDigits(skipRadixMark(address, offsetRadix), offsetRadix, usize.MAX_VALUE));
    address = skipSymbol(digitsEnd);
    address += usize(byteAt(address) === COLON);
    if (digitsEnd === start || byteAt(address) > 32) return fail(BAD_VALUE, line, start);
    const wordsEnd = address + wordsWidth;
    address = skipBlanks(address);

    if (rowOffset < 0) rowOffset = offset;
    // A closing offset says how much of the last word is padding.
    const padding = rowOffset + rowLength - offset;
    if (byteAt(address) === LINE_FEED && padding > 0 && padding < min(wordBytes, rowLength)) rowLength -= i32(padding);
    if (
      isRepeating ? offset <= rowOffset || (offset - rowOffset) % rowLength !== 0 : offset !== rowOffset + rowLength
    ) {
      return fail(WRONG_OFFSET, line, start);
    }
    if (offset - rowOffset > MOST_REPEATED_BYTES) return fail(LONG_REPEAT, line, start);
    for (; rowOffset < offset; rowOffset += rowLength, target += rowLength) {
      if (target - output + rowLength > usize(BLOCK_BYTES)) {
        resumeAddress = start;
        return i32(target - output);
      }
      memory.copy(target, row, rowLength);
    }

    isRepeating = false;
    rowLength = 0;
    for (let isShort = false; address < wordsEnd && byteAt(address) !== LINE_FEED; ) {
      const isNegative = wordRadix === 10 && byteAt(address) === MINUS;
      const first = inline.always(skipRadixMark(address + usize(isNegative), wordRadix));
      const magnitude = inline.always(readDigits(first, wordRadix, areJoined ? first + wordDigits : usize.MAX_VALUE));
      const word = isNegative ? 0 - magnitude : magnitude;
      const digits = i32(digitsEnd - first);
      const isTooLarge = wordBytes < 8 && magnitude >> (8 * wordBytes) !== 0;
      if (digits === 0 || (!areJoined && byteAt(digitsEnd) > 32)) return fail(BAD_VALUE, line, address);
      if (isShort || isTooLarge || rowLength >= MOST_ROW_BYTES) return fail(WRONG_WIDTH, line, address);
      // xxd cuts its last word short where od pads it.
      isShort = wordDigits !== 0 && digits !== wordDigits;
      if (isShort && (wordRadix !== 16 || digits > wordDigits || digits % 2 !== 0)) {
        return fail(WRONG_WIDTH, line, address);
      }
      const byteCount = isShort ? digits / 2 : wordBytes;
      store<u64>(row + rowLength, isLittleEndian || byteCount === 1 ? word : bswap(word << (64 - 8 * byteCount)));
      rowLength += byteCount;
      address = inline.always(skipBlanks(digitsEnd));
    }
  }
  return i32(target - output);
}

/** Puts the last row in `output` and returns its length. */
export function finishDump(): i32 {
  if (isRepeating) return fail(WRONG_OFFSET, starLine, 0);
  memory.copy(output, row, rowLength);
  return rowLength;
}
