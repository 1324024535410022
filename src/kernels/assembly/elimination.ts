// Gaussian elimination over GF(2), fed a batch of equations at a time so that a contradiction ends the work early.
// A row holds a bit for each unknown and then the equation's right-hand side. Rows that gave a pivot are kept in groups
// of 8, and a table of a group's sums clears its 8 pivots from a new row with one addition (the "four Russians" method).

const GROUP = 8;
const MOST_UNKNOWNS = 1 << 15;
const PIVOTS = memory.data(4 * MOST_UNKNOWNS, 16);
/** Whether each row of the table has been made for the current group. */
const IS_MADE = memory.data(1 << GROUP, 16);
export const SOLUTION = memory.data(MOST_UNKNOWNS / 8 + 16, 16);
const TABLE = (__heap_base + 15) & ~15;

let unknowns = 0;
export let rowBytes = 0;
export let rank = 0;

function rowAt(index: i32): usize {
  return TABLE + ((1 << GROUP) + index) * rowBytes;
}

function pivotOf(index: i32): i32 {
  return load<i32>(PIVOTS + 4 * index);
}

function bitOf(row: usize, column: i32): i32 {
  return (load<u8>(row + (column >> 3)) >> <u8>(column & 7)) & 1;
}

function addBit(row: usize, column: i32, value: i32): void {
  const at = row + (column >> 3);
  store<u8>(at, <i32>load<u8>(at) ^ (value << (column & 7)));
}

/** Skips the bytes before `from`, which the caller knows to be zero in `b`. */
function add(target: usize, a: usize, b: usize, from: i32): void {
  for (let byte = from; byte < rowBytes; byte += 16) {
    v128.store(target + byte, v128.xor(v128.load(a + byte), v128.load(b + byte)));
  }
}

/** The sum of the group's rows that `choice` picks. Sums are made when first needed, which spares sparse systems. */
function sumOf(firstRow: i32, choice: i32, from: i32): usize {
  const lowest = rowAt(firstRow + ctz(choice));
  const others = choice & (choice - 1);
  if (others === 0) return lowest;
  const sum = TABLE + choice * rowBytes;
  if (!load<bool>(IS_MADE + choice)) add(sum, sumOf(firstRow, others, from), lowest, from);
  store<bool>(IS_MADE + choice, true);
  return sum;
}

function clearGroup(firstRow: i32, start: i32, end: i32): void {
  let leastPivot = unknowns;
  for (let member = 0; member < GROUP; member++) leastPivot = min(leastPivot, pivotOf(firstRow + member));
  const from = (leastPivot >> 7) << 4;
  memory.fill(IS_MADE, 0, 1 << GROUP);
  for (let index = start; index < end; index++) {
    const row = rowAt(index);
    let choice = 0;
    for (let member = 0; member < GROUP; member++) choice |= bitOf(row, pivotOf(firstRow + member)) << member;
    if (choice !== 0) add(row, row, sumOf(firstRow, choice, from), from);
  }
}

function clearPivot(row: usize, pivotRow: i32): void {
  const pivot = pivotOf(pivotRow);
  if (bitOf(row, pivot)) add(row, row, rowAt(pivotRow), (pivot >> 7) << 4);
}

function lowestBit(row: usize): i32 {
  for (let byte = 0; byte < rowBytes; byte += 8) {
    const bits = load<u64>(row + byte);
    if (bits !== 0) return 8 * byte + <i32>ctz(bits);
  }
  return -1;
}

export function start(unknownCount: i32): void {
  unknowns = unknownCount;
  rowBytes = ((unknownCount >> 7) + 1) << 4;
  rank = 0;
}

/** Returns where to write up to `count` new rows, which are zero. The memory may grow. */
export function reserve(count: i32): usize {
  const pages = <i32>(rowAt(rank + count) >> 16) + 1 - memory.size();
  if (pages > 0) memory.grow(pages);
  memory.fill(rowAt(rank), 0, count * rowBytes);
  return rowAt(rank);
}

/** Takes in the rows that were written. Returns false if the equations contradict each other. */
export function absorb(count: i32): bool {
  const first = rank;
  const end = rank + count;
  for (let group = 0; group + GROUP <= first; group += GROUP) clearGroup(group, first, end);
  for (let index = first; index < end; index++) {
    const row = rowAt(index);
    const group = rank - (rank % GROUP);
    for (let member = group; member < rank; member++) clearPivot(row, member);
    const pivot = lowestBit(row);
    if (pivot === unknowns) return false;
    if (pivot < 0) continue;
    if (index !== rank) memory.copy(rowAt(rank), row, rowBytes);
    store<i32>(PIVOTS + 4 * rank, pivot);
    for (let member = group; member < rank; member++) clearPivot(rowAt(member), rank);
    if (++rank % GROUP === 0) clearGroup(group, index + 1, end);
  }
  return true;
}

/** Writes SOLUTION, with zero for each unknown that the equations leave open. */
export function solve(): void {
  memory.fill(SOLUTION, 0, rowBytes);
  addBit(SOLUTION, unknowns, 1);
  for (let index = rank - 1; index >= 0; index--) {
    const row = rowAt(index);
    let sum: u64 = 0;
    for (let byte = (pivotOf(index) >> 6) << 3; byte < rowBytes; byte += 8) {
      sum ^= load<u64>(row + byte) & load<u64>(SOLUTION + byte);
    }
    addBit(SOLUTION, pivotOf(index), <i32>popcnt(sum) & 1);
  }
}
