// Arithmetic on words, and its inverses.

export function wrap64(value: bigint): bigint {
  return BigInt.asUintN(64, value);
}

export function bitLength(value: bigint): number {
  return value === 0n ? 0 : value.toString(2).length;
}

/** How many times two divides a positive number. */
export function trailingZeros(value: bigint): number {
  return bitLength(value & -value) - 1;
}

export function isPowerOfTwo(value: bigint): boolean {
  return (value & (value - 1n)) === 0n;
}

/** The words of a packed state, lowest first. */
export function splitWords(state: bigint, count: number, wordBits: number): bigint[] {
  return Array.from({ length: count }, (_, index) => BigInt.asUintN(wordBits, state >> BigInt(index * wordBits)));
}

/** Finds x from `x ^ shifted(x)`. Each round makes more bits right, starting at the end that the shift leaves alone. */
export function undoXor(mixed: bigint, shifted: (value: bigint) => bigint): bigint {
  let value = mixed;
  for (let last = -1n; value !== last; value = mixed ^ shifted(value)) last = value;
  return value;
}
