// The frequency and runs tests over every bit of the input, the unused tail included, with exact tails. They find a
// bias that is too faint to show in any one sequence.
import { PIECE_BYTES, tallyKernel } from '../../../kernels/tallies.ts';
import { binomialTwoSidedTail } from '../../../math/statistics.ts';
import type { Look } from '../../check.ts';
import { shareNearHalf } from '../../wording.ts';

export class BitCounts {
  bits: number = 0;
  ones: number = 0;
  transitions: number = 0;
  #lastBit: number = 0;

  push(bytes: Uint8Array): void {
    const kernel = tallyKernel();
    let start = 0;
    // The kernel takes whole 64-bit words, and looks at the byte after them.
    while (bytes.length - start > 8) {
      const length = Math.min(PIECE_BYTES, (bytes.length - start - 1) & ~7);
      kernel.load(bytes.subarray(start, start + length + 1));
      if (this.bits > 0) this.transitions += this.#lastBit ^ (bytes[start] >> 7);
      this.bits += 8 * length;
      this.ones += kernel.countOnes(length);
      this.transitions += kernel.countTransitions(length);
      start += length;
      // The step to the next bit is already counted.
      this.#lastBit = bytes[start] >> 7;
    }
    for (const byte of bytes.subarray(start)) this.pushBits(byte, 8);
  }

  /** A copy that has also taken the low `count` bits of `bits`. */
  followedBy(bits: number, count: number): BitCounts {
    const copy = Object.assign(new BitCounts(), this);
    copy.#lastBit = this.#lastBit;
    copy.pushBits(bits, count);
    return copy;
  }

  /** Takes the low `count` bits of `bits`, the highest first. */
  pushBits(bits: number, count: number): void {
    for (let place = count - 1; place >= 0; place--) {
      const bit = (bits >> place) & 1;
      if (this.bits++ > 0) this.transitions += bit ^ this.#lastBit;
      this.ones += bit;
      this.#lastBit = bit;
    }
  }
}

function onesLook({ ones, bits }: BitCounts): Look {
  const finding = `${shareNearHalf(ones, bits)} of the bits are ones`;
  return { pValue: binomialTwoSidedTail(ones, bits, 0.5), finding, cause: `${finding}, not 50%` };
}

function transitionsLook({ transitions, bits }: BitCounts): Look {
  const finding = `${shareNearHalf(transitions, bits - 1)} of the bits differ from the bit before`;
  return { pValue: binomialTwoSidedTail(transitions, bits - 1, 0.5), finding, cause: `${finding}, not 50%` };
}

export const WHOLE_INPUT_CHECKS: Record<string, (counts: BitCounts) => Look> = {
  'Ones, whole input': onesLook,
  'Transitions, whole input': transitionsLook,
};
