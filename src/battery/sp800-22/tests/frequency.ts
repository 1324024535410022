// Section 2.1, frequency (monobit): are there about as many ones as zeros?
import { binomialTwoSidedTail, erfc } from '../../../math/statistics.ts';
import type { TestDefinition } from '../definition.ts';

export const frequency: TestDefinition = {
  minimumBits: () => 1,
  recommendedBits: () => 100,
  prepare: (sequence) => () => {
    const ones = sequence.countOnes();
    const excess = Math.abs(2 * ones - sequence.length);
    return [
      {
        pValue: erfc(excess / Math.sqrt(2 * sequence.length)),
        tailBound: binomialTwoSidedTail(ones, sequence.length, 0.5),
      },
    ];
  },
};
