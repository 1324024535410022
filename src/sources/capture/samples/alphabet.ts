import { invalidArgument } from '../../../core/error.ts';
import type { Alphabet, Reading } from '../reading.ts';

export const MOST_SAMPLE_BITS = 32;

export function bitsToHold(alphabetSize: number): number {
  let bits = 1;
  while (2 ** bits < alphabetSize) bits++;
  return bits;
}

/** The narrowest word that holds both ends, signed if the lower is negative. */
export function bitsOfRange(lowest: number, highest: number): number {
  return bitsToHold(lowest < 0 ? 2 * Math.max(-lowest, highest + 1) : highest + 1);
}

export function alphabetOfWidth(bits: number, isSigned: boolean): Alphabet {
  return {
    bitsPerSample: bits,
    alphabetSize: 2 ** bits,
    lowestValue: isSigned ? -(2 ** (bits - 1)) : 0,
    inferred: false,
  };
}

/** An alphabet that the data showed, such as a die's. Constant data gets a second value, so that it can fail. */
export function inferredAlphabet(size: number, lowestValue: number = 0): Alphabet {
  return { bitsPerSample: bitsToHold(size), alphabetSize: Math.max(size, 2), lowestValue, inferred: true };
}

/** The alphabet of samples that are stored in `width` bits. */
export function declaredAlphabet(
  width: number,
  isSigned: boolean,
  { options: { bits, shift = 0 } }: Reading,
): Alphabet {
  if (shift >= width) throw invalidArgument('--shift', `less than ${width}, the width of a sample`, shift);
  if (bits !== undefined && bits > width - shift) {
    const advice = width === 8 && shift === 0 ? ' (for wider samples give --format, such as u16le)' : '';
    throw invalidArgument('--bits', `at most ${width - shift} for this capture${advice}`, bits);
  }
  return alphabetOfWidth(bits ?? width - shift, isSigned);
}
