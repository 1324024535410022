import { invalidArgument } from '../../core/error.ts';
import { type Address, createKernel, type Kernel, KernelArray } from './kernel.ts';

/** Kernels read whole vectors, and so a little past the last bit. */
const PADDING_BYTES = 32;

/** The sequence under test, held in the memory of a kernel of its own. */
export class Sequence {
  readonly length: number;
  readonly kernel: Kernel = createKernel();
  readonly bits: Address;
  readonly #bytes: KernelArray<Uint8Array>;

  constructor(length: number) {
    this.length = length;
    this.#bytes = new KernelArray(this.kernel, Uint8Array, Math.ceil(length / 8) + PADDING_BYTES);
    this.bits = this.#bytes.address;
  }

  load(bytes: Uint8Array): void {
    const byteCount = Math.ceil(this.length / 8);
    if (!(bytes instanceof Uint8Array) || bytes.length < byteCount) {
      throw invalidArgument(`A sequence of ${this.length} bits`, `a Uint8Array of at least ${byteCount} bytes`);
    }
    this.#bytes.values.set(bytes.length === byteCount ? bytes : bytes.subarray(0, byteCount));
    this.kernel.arrangeBits(this.bits, this.length);
  }

  countOnes(): number {
    return this.kernel.countOnes(this.bits, 0, this.length);
  }

  reserveIntegers(length: number): KernelArray<Int32Array> {
    return new KernelArray(this.kernel, Int32Array, length);
  }
}
