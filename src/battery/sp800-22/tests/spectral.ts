// Section 2.6, discrete Fourier transform: do 95% of the spectrum's peaks stay under their threshold?
import { binomialTwoSidedTail, erfc } from '../../../math/statistics.ts';
import type { PreparedTest, TestDefinition } from '../definition.ts';
import { prepareBinCount } from '../spectrum.ts';

const SHARE_BELOW = 0.95;
/** ln(1 / 0.05), to the digits that STS uses. */
const SQUARED_THRESHOLD_PER_BIT = 2.995732274;

export const spectral: TestDefinition = {
  minimumBits: () => 2,
  recommendedBits: () => 1000,
  prepare(sequence): PreparedTest {
    const { length } = sequence;
    const countBinsBelow = prepareBinCount(sequence);
    const deviation = Math.sqrt((length * SHARE_BELOW * (1 - SHARE_BELOW)) / 4);
    return () => {
      const below = countBinsBelow(SQUARED_THRESHOLD_PER_BIT * length);
      return [
        {
          pValue: erfc(Math.abs(below - (SHARE_BELOW * length) / 2) / deviation / Math.SQRT2),
          // The count's exact law is unknown, and STS's variance is 5% too small. The bins share a fixed total power,
          // so treating them as independent overstates the variance 1.9 times: a margin checked by simulation.
          tailBound: binomialTwoSidedTail(below, Math.floor(length / 2), SHARE_BELOW),
        },
      ];
    };
  },
};
