// Leaves of each line only its samples, and ends it with a line feed. Lines are emptied, never removed, so they keep their numbers.
import {
  byteAt,
  CARRIAGE_RETURN,
  equals,
  fail,
  findStop,
  isBlank,
  isDigit,
  LINE_FEED,
  MINUS,
  PLUS,
  raw,
  SPACE,
  skipBlanks,
  TAB,
  text,
  ZERO,
} from './buffers';
import { cellEnd, cellStart, findCell, findPlainCell, holdsNumber } from './cells';
import {
  BAD_VALUE,
  BLOCK_BYTES,
  CELL_PREFIX_SLOT,
  LINE_PREFIX_SLOT,
  LONG_LINE,
  MISSING_VALUE,
  MOST_COLUMNS,
  NOT_REMARK_SLOT,
  REMARK_SLOT,
  STRAY_IF_BLANK,
  STRAY_IF_OPENING_LETTER,
  STRAY_NEVER,
  STRAY_ROW,
  WRONG_FIELD_COUNT,
  WRONG_PREFIX,
} from './codes';
import { hasTemplates, markOpenings, matchTemplates } from './templates';

const SLASH: u32 = 47;
const LETTER_G: u32 = 103;
const LETTER_O: u32 = 111;
const LETTER_X: u32 = 120;
const LETTER_Z: u32 = 122;
const BACKTICK: u32 = 96;
const NO_PROBLEM: i32 = -1;

/** The columns to keep, counted from 0. */
export const columns: usize = heap.alloc(4 * MOST_COLUMNS);
/** For each line that does not fit the layout, three integers: the line, its address and its problem. */
export const strays: usize = heap.alloc(12 * (BLOCK_BYTES / 2 + 1));
/** Of the last block. */
export let lineCount: i32 = 0;
export let remarkCount: i32 = 0;
export let strayCount: i32 = 0;

const remarkOpenings: usize = memory.data(256);
let endedOnCarriageReturn = false;
let endedMidLine = false;

/**
 * Copies a block of nothing but digits, single signs and separators, which can hold no remark, without a look at each
 * of its short lines. With `areRuns`, letters may come instead of blanks. Returns false for any other block.
 */
function copyPlainBlock(length: i32, areRuns: bool): bool {
  let lineFeedCount = 0;
  v128.store(raw + length, i8x16.splat(i8(ZERO)));
  const blanksAllowed = i8x16.splat(areRuns ? 0 : -1);
  const lastPlain = i8x16.splat(i8((areRuns ? LETTER_Z : ZERO + 9) - PLUS));
  for (let offset = 0; offset < length; offset += 16) {
    const bytes = v128.load(raw + offset);
    const next = v128.load(raw + offset, 1);
    const lineFeeds = equals(bytes, LINE_FEED);
    const pairedReturns = v128.and(equals(bytes, CARRIAGE_RETURN), equals(next, LINE_FEED));
    const blanks = v128.or(v128.and(v128.or(equals(bytes, SPACE), equals(bytes, TAB)), blanksAllowed), pairedReturns);
    const plain = i8x16.le_u(i8x16.sub(bytes, i8x16.splat(i8(PLUS))), lastPlain);
    const remarkMarks = v128.or(
      v128.or(equals(bytes, SLASH), equals(bytes, BACKTICK)),
      v128.and(equals(bytes, MINUS), equals(next, MINUS)),
    );
    if (!i8x16.all_true(v128.or(v128.or(lineFeeds, blanks), v128.andnot(plain, remarkMarks)))) return false;
    v128.store(text + offset, v128.bitselect(i8x16.splat(i8(SPACE)), bytes, pairedReturns));
    lineFeedCount += popcnt(i8x16.bitmask(lineFeeds));
  }
  store<u8>(text + length, LINE_FEED);
  lineCount = lineFeedCount;
  endedMidLine = byteAt(raw + length - 1) !== LINE_FEED;
  return true;
}

function isRemark(start: usize): bool {
  // Most lines need no look at the templates. A minus sign opens a remark only if no digit follows.
  const mayBe =
    i32(byteAt(remarkOpenings + byteAt(start))) & ~(i32(isDigit(byteAt(start + 1))) & i32(byteAt(start) === MINUS));
  return mayBe !== 0 && matchTemplates(REMARK_SLOT, start) !== 0 && matchTemplates(NOT_REMARK_SLOT, start) === 0;
}

/** Whether the samples from `first` to `last` show the sign of a stray line. */
function showsSign(first: usize, last: usize, straySign: i32): bool {
  if (straySign === STRAY_IF_OPENING_LETTER) last = min(last, first + 2);
  for (; first < last; first += 16) {
    const bytes = v128.load(first);
    const lower = v128.or(bytes, i8x16.splat(32));
    const fromG = i8x16.lt_u(i8x16.sub(lower, i8x16.splat(i8(LETTER_G))), i8x16.splat(20));
    const letters = v128.andnot(fromG, v128.or(equals(lower, LETTER_O), equals(lower, LETTER_X)));
    const found = i8x16.bitmask(straySign === STRAY_IF_BLANK ? equals(bytes, SPACE) : letters);
    if (found !== 0) return first + ctz(found) < last;
  }
  return false;
}

function copy(target: usize, first: usize, last: usize): usize {
  for (let offset: usize = 0; offset < last - first; offset += 16)
    v128.store(target + offset, v128.load(first + offset));
  return target + last - first;
}

/** Returns the length of `text`. A `separator` of 0 keeps whole lines, and a space stands for any run of blanks. */
export function selectText(
  length: i32,
  headerLines: i32,
  straySign: i32,
  separator: u32,
  columnCount: i32,
  leastFields: i32,
  mostFields: i32,
  opensWithNumber: bool,
): i32 {
  const end = raw + length;
  const hasLinePrefix = hasTemplates(LINE_PREFIX_SLOT);
  const hasCellPrefix = hasTemplates(CELL_PREFIX_SLOT);
  remarkCount = strayCount = 0;
  markOpenings(REMARK_SLOT, remarkOpenings);
  const keepsAll = headerLines === 0 && separator === 0 && !hasLinePrefix && !endedOnCarriageReturn;
  if (keepsAll && copyPlainBlock(length, straySign === STRAY_IF_BLANK)) return length;

  store<u8>(end, LINE_FEED);
  let address = raw + usize(endedOnCarriageReturn && byteAt(raw) === LINE_FEED);
  let target = text;
  let line = 0;
  let isMidLine = endedMidLine;

  while (address < end) {
    const lineEnd = inline.always(findStop(address, LINE_FEED, LINE_FEED));
    const lineTarget = target;
    let first = address;
    let problem = NO_PROBLEM;
    if (!isMidLine) {
      const content = inline.always(skipBlanks(address));
      if (line < headerLines || content === lineEnd) first = lineEnd;
      else if (inline.always(isRemark(content))) {
        remarkCount++;
        first = lineEnd;
      } else if (hasLinePrefix) {
        first = matchTemplates(LINE_PREFIX_SLOT, content);
        if (first === 0) problem = WRONG_PREFIX;
      } else if (separator === 0) first = content;
      if (lineEnd === end && (first === lineEnd || separator !== 0)) return fail(LONG_LINE, line, address);
    }

    if (problem === NO_PROBLEM && separator === 0) {
      let last = lineEnd;
      while (straySign === STRAY_IF_BLANK && last > first && isBlank(byteAt(last - 1))) last--;
      const isWhole = !isMidLine && lineEnd < end;
      if (isWhole && straySign !== STRAY_NEVER && inline.always(showsSign(first, last, straySign))) problem = BAD_VALUE;
      target = inline.always(copy(target, first, lineEnd));
    }
    for (let index = 0; index < columnCount && problem === NO_PROBLEM && first < lineEnd; index++) {
      const column = load<i32>(columns + 4 * index);
      let filledCount = inline.always(findPlainCell(first, lineEnd, separator, column));
      if (filledCount < 0) filledCount = findCell(first, lineEnd, separator, column);
      if (filledCount === 0) break;
      const value = hasCellPrefix ? matchTemplates(CELL_PREFIX_SLOT, cellStart) : cellStart;
      if (opensWithNumber && !isDigit(byteAt(first)) && !holdsNumber(first, separator)) problem = STRAY_ROW;
      else if (cellStart === cellEnd) problem = MISSING_VALUE;
      else if (filledCount < leastFields || filledCount > mostFields) problem = WRONG_FIELD_COUNT;
      else if (value === 0 || value >= cellEnd) problem = WRONG_PREFIX;
      else if (straySign !== STRAY_NEVER && inline.always(showsSign(value, cellEnd, straySign))) problem = BAD_VALUE;
      else {
        if (index > 0) store<u8>(target++, SPACE);
        target = inline.always(copy(target, value, cellEnd));
      }
    }

    if (problem !== NO_PROBLEM) {
      const stray = strays + 12 * strayCount++;
      store<i32>(stray, line);
      store<usize>(stray, address, 4);
      store<i32>(stray, problem, 8);
      target = lineTarget;
    }
    isMidLine = lineEnd === end;
    if (isMidLine) break;
    store<u8>(target++, LINE_FEED);
    line++;
    address = lineEnd + 1;
    if (load<u16>(lineEnd) === ((LINE_FEED << 8) | CARRIAGE_RETURN)) address++;
  }

  endedMidLine = isMidLine;
  endedOnCarriageReturn = byteAt(end - 1) === CARRIAGE_RETURN;
  lineCount = line;
  store<u8>(target, LINE_FEED);
  return i32(target - text);
}
