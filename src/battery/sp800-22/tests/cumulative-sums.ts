// Section 2.13, cumulative sums: does the random walk stray too far, from its start or from its end?
import { binomialUpperTail, erfc } from '../../../math/statistics.ts';
import type { PreparedTest, TestDefinition } from '../definition.ts';

/** The standard's two sums, regrouped by symmetry into one alternating series of two-sided normal tails. */
function excursionPValue(farthest: number, length: number): number {
  const tail = (multiple: number): number => erfc((multiple * farthest) / Math.sqrt(2 * length));
  // STS rounds the limits of the sums towards zero.
  const lastTerm = Math.trunc((length / farthest - 1) / 4);
  let pValue = 0;
  for (let term = 0; term <= lastTerm; term++) {
    const inner = tail(4 * term + 1);
    if (inner <= pValue * Number.EPSILON) break;
    pValue += 2 * inner - (term < lastTerm ? 2 : 1) * tail(4 * term + 3);
  }
  return Math.min(pValue, 1);
}

/** By reflection, the walk reaches z with probability P(end >= z) + P(end > z), and -z as often. */
function reflectionBound(farthest: number, length: number): number {
  const ones = (length + farthest) / 2;
  const tail = (least: number): number => binomialUpperTail(least, length, 0.5);
  return Math.min(1, 2 * (tail(Math.ceil(ones)) + tail(Math.floor(ones) + 1)));
}

export const cumulativeSums: TestDefinition = {
  labels: () => ['forward', 'reverse'],
  minimumBits: () => 1,
  recommendedBits: () => 100,
  prepare(sequence): PreparedTest {
    const { kernel, bits, length } = sequence;
    const extremes = sequence.reserveIntegers(3);
    return () => {
      kernel.findWalkExtremes(bits, length, extremes.address);
      const [lowest, highest, end] = extremes.values;
      return [0, end].map((origin) => {
        const farthest = Math.max(highest - origin, origin - lowest);
        return { pValue: excursionPValue(farthest, length), tailBound: reflectionBound(farthest, length) };
      });
    };
  },
};
