/** The greatest step that all differences are multiples of: 16 for a 12-bit converter in the top of 16 bits. 1 for a constant. */
export function stepOf(values: ArrayLike<number>): number {
  let step = 0;
  for (let index = 1; index < values.length && step !== 1; index++) {
    for (let rest = Math.abs(values[index] - values[0]); rest > 0; ) [step, rest] = [rest, step % rest];
  }
  return step || 1;
}
