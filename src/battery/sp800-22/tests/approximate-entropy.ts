// Section 2.12, approximate entropy: do m bits say anything about the next one?
import { chiSquareTail, deviance } from '../../../math/statistics.ts';
import type { PreparedTest, TestDefinition } from '../definition.ts';
import { biasTailBound, preparePatternCounts } from '../patterns.ts';

export const approximateEntropy: TestDefinition = {
  minimumBits: ({ approximateEntropyM }) => approximateEntropyM + 1,
  recommendedBits: ({ approximateEntropyM }) => 2 ** (approximateEntropyM + 6),
  prepare(sequence, { approximateEntropyM }): PreparedTest {
    const contexts = 1 << approximateEntropyM;
    const countPatterns = preparePatternCounts(sequence, approximateEntropyM + 1);
    return () => {
      const { counts, straight } = countPatterns();
      // The standard's 2n·(ln 2 - ApEn), summed context by context so that nothing large cancels.
      let chiSquare = 0;
      for (let context = 0; context < contexts; context++) {
        const zeros = counts[context];
        const ones = counts[context + contexts];
        const expected = (zeros + ones) / 2;
        chiSquare += 2 * (deviance(zeros, expected) + deviance(ones, expected));
      }
      return [{ pValue: chiSquareTail(chiSquare, contexts), tailBound: biasTailBound(straight[0]) }];
    };
  },
};
