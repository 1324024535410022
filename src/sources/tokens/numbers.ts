// Bytes that are written in another base have uneven digits at one end.
import { alphabetOf, BASES, explains } from './alphabets.ts';

/** What logarithms may be off by. */
const ROUNDING = 1e-9;

/** The orders that the digits may have. An alphabet of a program's own is taken to be sorted. */
function ordersOf(alphabet: string): string[] {
  const known = BASES.filter((digits) => alphabetOf(digits) === alphabet);
  return known.length > 0 ? known : [alphabet];
}

/** The most bytes that so many digits can spell. */
export function bytesInDigits(alphabet: string, digitCount: number): number {
  return Math.floor((digitCount * Math.log2(alphabet.length)) / 8 + ROUNDING);
}

/** The bytes of a number of `digitCount` digits, if that explains why `count` first digits were all among `seen`. */
export function bytesOfNumber(seen: string, alphabet: string, digitCount: number, count: number): number | undefined {
  const bytes = bytesInDigits(alphabet, digitCount);
  const firstDigitCount = Math.ceil(2 ** (8 * bytes - (digitCount - 1) * Math.log2(alphabet.length)) - ROUNDING);
  // The highest first digit may be rare, and an unpadded number never opens with the lowest.
  const fits = (digits: string): boolean =>
    [0, 1].some((first) =>
      [0, 1].some((rare) => explains(digits.slice(first, firstDigitCount - rare), seen, alphabet, count)),
    );
  return firstDigitCount > 1 && ordersOf(alphabet).some(fits) ? bytes : undefined;
}

/** What the last digit of base32 or base64 can be, where it is filled up with zeros to end `digitCount` on a byte. */
export function filledLastDigits(alphabet: string, digitCount: number): string[] {
  const step = 2 ** ((digitCount * Math.log2(alphabet.length)) % 8);
  const orders = Number.isInteger(step) && step > 1 && step < alphabet.length ? ordersOf(alphabet) : [];
  return orders.map((digits) =>
    alphabetOf(
      digits
        .split('')
        .filter((_, value) => value % step === 0)
        .join(''),
    ),
  );
}
