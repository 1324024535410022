// Section 2.11, serial: does every pattern of m bits occur about equally often?
import { chiSquareTail } from '../../../math/statistics.ts';
import type { PreparedTest, TestDefinition } from '../definition.ts';
import { biasTailBound, preparePatternCounts } from '../patterns.ts';

export const serial: TestDefinition = {
  labels: () => ['first difference', 'second difference'],
  minimumBits: ({ serialM }) => serialM,
  recommendedBits: ({ serialM }) => 2 ** (serialM + 3),
  prepare(sequence, { serialM }): PreparedTest {
    const countPatterns = preparePatternCounts(sequence, serialM);
    return () => {
      const { circular, straight } = countPatterns();
      // Written out, the standard's ∇ψ² and ∇²ψ² are each a sum of squared biases over a context's expected visits.
      return circular.map(({ contexts, visits, squares }, order) => ({
        pValue: chiSquareTail((squares * contexts) / visits, contexts),
        tailBound: biasTailBound(straight[order]),
      }));
    };
  },
};
