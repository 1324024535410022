// The frequency and runs tests over every bit of the input, the unused tail included, with exact tails. They find a
// bias that is too faint to show in any one sequence.
import { binomialTwoSidedTail } from '../../../math/statistics.ts';
import type { Look } from '../../check.ts';
import { shareNearHalf } from '../../wording.ts';

function countOnes(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function onesIn(words: DataView, byteCount: number): number {
  let ones = 0;
  for (let offset = 0; offset < byteCount; offset += 4) ones += countOnes(words.getInt32(offset));
  return ones;
}

function transitionsIn(words: DataView, byteCount: number, bitBefore: number): number {
  let transitions = 0;
  for (let offset = 0, previous = bitBefore; offset < byteCount; offset += 4) {
    const word = words.getInt32(offset);
    transitions += countOnes(word ^ ((word >>> 1) | (previous << 31)));
    previous = word;
  }
  return transitions;
}

export class BitCounts {
  bits: number = 0;
  ones: number = 0;
  transitions: number = 0;
  #lastBit: number = 0;

  push(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    this.pushBits(bytes[0], 8);
    const words = new DataView(bytes.buffer, bytes.byteOffset + 1, (bytes.length - 1) & ~3);
    if (words.byteLength > 0) {
      this.bits += 8 * words.byteLength;
      this.ones += onesIn(words, words.byteLength);
      this.transitions += transitionsIn(words, words.byteLength, this.#lastBit);
      this.#lastBit = bytes[words.byteLength] & 1;
    }
    for (const byte of bytes.subarray(1 + words.byteLength)) this.pushBits(byte, 8);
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
