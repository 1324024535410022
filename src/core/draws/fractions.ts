// Words as fractions. Hot loops hold these in constants of their own file: see runs.ts.

/** One of the 2^53 multiples of 2^-53 in [0, 1). It leaves the 11 low bits of `high` unused. */
export function fractionOf(high: number, low: number): number {
  return (high >>> 11) * 2 ** -21 + (low >>> 0) * 2 ** -53;
}

/** The top 32 bits of a uniform number in (0, 1], rounded up. That mostly decides a test, on half of the bytes. */
export function roughFractionOf(word: number): number {
  return ((word >>> 0) + 1) * 2 ** -32;
}
