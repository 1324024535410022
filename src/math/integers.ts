// Arithmetic on whole numbers that outgrow a double.

export function modulo(value: bigint, modulus: bigint): bigint {
  return ((value % modulus) + modulus) % modulus;
}

/** The greatest common divisor of `values`, and the weights that combine them into it. */
export function bezout(values: bigint[]): { divisor: bigint; weights: bigint[] } {
  let divisor = 0n;
  let weights: bigint[] = values.map(() => 0n);
  for (const [index, value] of values.entries()) {
    let other = value;
    let otherWeights: bigint[] = values.map((_, position) => (position === index ? 1n : 0n));
    while (other !== 0n) {
      const quotient = divisor / other;
      const remainderWeights = weights.map((weight, position) => weight - quotient * otherWeights[position]);
      [divisor, other, weights, otherWeights] = [other, divisor % other, otherWeights, remainderWeights];
    }
  }
  return divisor < 0n ? { divisor: -divisor, weights: weights.map((weight) => -weight) } : { divisor, weights };
}

/** For a value that shares no factor with the modulus. */
export function inverseModulo(value: bigint, modulus: bigint): bigint {
  return modulo(bezout([value, modulus]).weights[0], modulus);
}

/** Of one or more values. */
export function extremes(values: bigint[]): { least: bigint; most: bigint } {
  let [least, most] = [values[0], values[0]];
  for (const value of values) {
    if (value < least) least = value;
    if (value > most) most = value;
  }
  return { least, most };
}
