/** The logarithm of `x` in (0, 1], by basic arithmetic alone: `Math.log` differs between engines in its last bit. */
export function log(x: number): number {
  let doublings = 0;
  for (; x < Math.SQRT1_2; doublings++) x *= 2;
  // The series of 2 atanh(ratio), whose later terms lie below the last bit.
  const ratio = (x - 1) / (x + 1);
  let sum = 0;
  for (let power = 21; power > 0; power -= 2) sum = sum * (ratio * ratio) + 1 / power;
  return 2 * ratio * sum - doublings * Math.LN2;
}
