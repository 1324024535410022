// Section 2.3, runs: does the sequence switch between zeros and ones as often as it should?
import { binomialTwoSidedTail, erfc } from '../../../math/statistics.ts';
import type { TestDefinition } from '../definition.ts';

function runsPValue(runCount: number, shareOfOnes: number, length: number): number {
  // The frequency prerequisite: a sequence that misses it gets a p-value of 0.
  if (Math.abs(shareOfOnes - 0.5) > 2 / Math.sqrt(length)) return 0;
  const variance = shareOfOnes * (1 - shareOfOnes);
  return erfc(Math.abs(runCount - 2 * length * variance) / (2 * variance * Math.sqrt(2 * length)));
}

export const runs: TestDefinition = {
  minimumBits: () => 2,
  recommendedBits: () => 100,
  prepare: (sequence) => () => {
    const { kernel, bits, length } = sequence;
    const transitions = kernel.countTransitions(bits, length);
    return [
      {
        pValue: runsPValue(transitions + 1, sequence.countOnes() / length, length),
        // A perfect source misses the prerequisite once in 16,000 sequences, so the bound ignores it.
        tailBound: binomialTwoSidedTail(transitions, length - 1, 0.5),
      },
    ];
  },
};
