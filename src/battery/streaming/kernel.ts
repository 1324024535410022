// The battery's kernel and its scratch memory. Nothing lasts there between calls, so each thread needs only one.
import { loadKernel } from '../../kernels/load.ts';

/** A byte offset in the kernel's memory. */
export type Address = number;

/** The functions of `kernels/assembly/streaming.ts`, where each is described. All take numbers and addresses. */
type Kernel = Record<
  | 'addResiduePairs'
  | 'addScorePairs'
  | 'blockResidues'
  | 'blockScores'
  | 'countCollisions'
  | 'countEqualSpacings'
  | 'countFloats'
  | 'countGaps'
  | 'countHeavyWindows'
  | 'countRepeatsSinceZero'
  | 'countResidueWindows'
  | 'countSignatures'
  | 'countSmallDifferences'
  | 'countSymbolWindows'
  | 'countWeights'
  | 'countWindows'
  | 'fillWords'
  | 'findAnchors'
  | 'findByteAnchors'
  | 'finishCounting'
  | 'firstFreeAddress'
  | 'joinPoints'
  | 'packBits'
  | 'pickBytes'
  | 'rankOfWindows'
  | 'startCounting'
  | 'strongestParity'
  | 'strongestTernarySum',
  (...values: number[]) => number
> & { memory: WebAssembly.Memory };

export interface ArrayType<Values> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): Values;
  BYTES_PER_ELEMENT: number;
}

const PAGE_BYTES = 65536;
/** Each array starts a cache line, and has a spare one after it for loops that overrun. */
const LINE_BYTES = 64;

export const kernel: Kernel = loadKernel('streaming');
let top: Address = kernel.firstFreeAddress();

/** Runs `work`, and then frees the memory that it reserved. */
export function withScratch<Result>(work: () => Result): Result {
  const before = top;
  try {
    return work();
  } finally {
    top = before;
  }
}

/** Memory of any content. */
export function reserve(bytes: number): Address {
  const address = Math.ceil(top / LINE_BYTES) * LINE_BYTES;
  top = address + bytes + LINE_BYTES;
  const missing = top - kernel.memory.buffer.byteLength;
  if (missing > 0) kernel.memory.grow(Math.ceil(missing / PAGE_BYTES));
  return address;
}

/** The next reservation may empty this array, so use it at once. */
export function arrayAt<Values>(type: ArrayType<Values>, address: Address, length: number): Values {
  return new type(kernel.memory.buffer, address, length);
}

export function reserveZeroed(bytes: number): Address {
  const address = reserve(bytes);
  arrayAt(Uint8Array, address, bytes).fill(0);
  return address;
}

export function copyIn({ buffer, byteOffset, byteLength }: ArrayBufferView): Address {
  const address = reserve(byteLength);
  arrayAt(Uint8Array, address, byteLength).set(new Uint8Array(buffer, byteOffset, byteLength));
  return address;
}

/** Has `fill` add to a table of zeros, and copies that out. */
export function tabulate<Table extends { slice(): Table }>(
  type: ArrayType<Table>,
  cells: number,
  fill: (table: Address) => void,
): Table {
  const table = reserveZeroed(cells * type.BYTES_PER_ELEMENT);
  fill(table);
  return arrayAt(type, table, cells).slice();
}

/** The same for loops that take counters, of one byte a cell. */
export function countCells(cells: number, fill: (counters: Address) => void): Uint32Array {
  return tabulate(Uint32Array, cells, (table) => {
    const counters = reserveZeroed(cells);
    kernel.startCounting(counters, table);
    fill(counters);
    kernel.finishCounting(cells);
  });
}
