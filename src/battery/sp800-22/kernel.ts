import { loadKernel } from '../../kernels/load.ts';

/** A byte offset in the kernel's memory. */
export type Address = number;

/** The exports of `kernels/assembly/sp800-22.ts`, where each is described. */
interface Exports {
  reserve(bytes: number): Address;
  arrangeBits(bits: Address, length: number): void;
  countOnes(bits: Address, start: number, end: number): number;
  sumSquaredExcesses(bits: Address, blocks: number, blockBits: number): number;
  countTransitions(bits: Address, length: number): number;
  countLongestRuns(
    bits: Address,
    blocks: number,
    blockBits: number,
    shortest: number,
    longest: number,
    counts: Address,
  ): void;
  countOverlappingMatches(
    bits: Address,
    blocks: number,
    blockBits: number,
    runBits: number,
    most: number,
    counts: Address,
  ): void;
  sumLogDistances(bits: Address, blocks: number, blockBits: number, warmUpBlocks: number, lastSeen: Address): number;
  countRanks(bits: Address, matrices: number, counts: Address): void;
  addPatterns(bits: Address, start: number, end: number, width: number, counts: Address): void;
  sumContextBiases(counts: Address, width: number, sums: Address): void;
  findWalkExtremes(bits: Address, length: number, extremes: Address): void;
  countExcursions(
    bits: Address,
    length: number,
    openVisits: Address,
    closedVisits: Address,
    classCounts: Address,
  ): number;
  planComplexities(blockBits: number): Address;
  countComplexities(plan: Address, bits: Address, blocks: number, counts: Address): void;
  planRealSpectrum(rows: number, columns: number): Address;
  countRealBinsBelow(plan: Address, bits: Address, limit: number): number;
  planChirpSpectrum(length: number, rows: number, columns: number): Address;
  countChirpBinsBelow(plan: Address, bits: Address, limit: number): number;
}

export type Kernel = Exports & { memory: { readonly buffer: ArrayBuffer } };

export function createKernel(): Kernel {
  return loadKernel<Exports>('sp800-22');
}

type View = Uint8Array | Int32Array | Float64Array;

interface ViewConstructor<Values extends View> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): Values;
  BYTES_PER_ELEMENT: number;
}

/** An array in the kernel's memory. */
export class KernelArray<Values extends View> {
  readonly address: Address;
  readonly #createView: () => Values;
  #view: Values;

  constructor(kernel: Kernel, type: ViewConstructor<Values>, length: number) {
    // WebAssembly returns addresses past 2 GiB as negative numbers.
    this.address = kernel.reserve(length * type.BYTES_PER_ELEMENT) >>> 0;
    this.#createView = (): Values => new type(kernel.memory.buffer, this.address, length);
    this.#view = this.#createView();
  }

  get values(): Values {
    // Growing the memory empties every view of it.
    if (this.#view.length === 0) this.#view = this.#createView();
    return this.#view;
  }

  /** Zeroes the array and returns its address. */
  cleared(): Address {
    this.values.fill(0);
    return this.address;
  }
}
