// Section 2.2, frequency within a block: is each block about half ones?
import { chiSquareTail, deviance } from '../../../math/statistics.ts';
import type { PreparedTest, TestDefinition } from '../definition.ts';

/** A sum of fair steps has no even moment above the normal law's, so chi-square's Chernoff bound holds at any M. */
function chernoffBound(chiSquare: number, blocks: number): number {
  return chiSquare <= blocks ? 1 : Math.exp(-deviance(blocks, chiSquare) / 2);
}

export const blockFrequency: TestDefinition = {
  minimumBits: ({ blockFrequencyM }) => blockFrequencyM,
  recommendedBits: () => 100,
  prepare({ kernel, bits, length }, { blockFrequencyM: blockBits }): PreparedTest {
    const blocks = Math.floor(length / blockBits);
    return () => {
      const chiSquare = kernel.sumSquaredExcesses(bits, blocks, blockBits) / blockBits;
      return [{ pValue: chiSquareTail(chiSquare, blocks), tailBound: chernoffBound(chiSquare, blocks) }];
    };
  },
};
