// Section 2.9, Maurer's universal statistical test: could the sequence be compressed?
import { erfc } from '../../../math/statistics.ts';
import type { PreparedTest, TestDefinition } from '../definition.ts';

interface Design {
  blockBits: number;
  /** Of log2 of the distance between two equal blocks. */
  mean: number;
  variance: number;
}

/** The standard's table, as far as the longest supported sequence. */
const DESIGNS: Design[] = [
  { blockBits: 6, mean: 5.2177052, variance: 2.954 },
  { blockBits: 7, mean: 6.1962507, variance: 3.125 },
  { blockBits: 8, mean: 7.1836656, variance: 3.238 },
  { blockBits: 9, mean: 8.1764248, variance: 3.311 },
  { blockBits: 10, mean: 9.1723243, variance: 3.356 },
  { blockBits: 11, mean: 10.170032, variance: 3.384 },
  { blockBits: 12, mean: 11.168765, variance: 3.401 },
];

/**
 * The statistic is a mean of at least 64,000 terms and close to normal, but no bound is proved, and the standard's
 * deviation is up to 4% too small. The tail bound widens it by this much: a margin checked by simulation.
 */
const DEVIATION_MARGIN = 1.15;

/** 10 warm-up blocks and 1,000 test blocks for each block value. */
function bitsNeeded({ blockBits }: Design): number {
  return 1010 * 2 ** blockBits * blockBits;
}

export const universal: TestDefinition = {
  minimumBits: () => bitsNeeded(DESIGNS[0]),
  recommendedBits: () => bitsNeeded(DESIGNS[0]),
  prepare(sequence): PreparedTest {
    const { kernel, bits, length } = sequence;
    const { blockBits, mean, variance } = DESIGNS[DESIGNS.findLastIndex((design) => length >= bitsNeeded(design))];
    const blocks = Math.floor(length / blockBits);
    const warmUpBlocks = 10 * 2 ** blockBits;
    const testBlocks = blocks - warmUpBlocks;
    const dependence = 0.7 - 0.8 / blockBits + ((4 + 32 / blockBits) * testBlocks ** (-3 / blockBits)) / 15;
    const deviation = dependence * Math.sqrt(variance / testBlocks);
    const lastSeen = sequence.reserveIntegers(2 ** blockBits);
    return () => {
      const statistic = kernel.sumLogDistances(bits, blocks, blockBits, warmUpBlocks, lastSeen.cleared()) / testBlocks;
      const distance = Math.abs(statistic - mean) / (Math.SQRT2 * deviation);
      return [{ pValue: erfc(distance), tailBound: erfc(distance / DEVIATION_MARGIN) }];
    };
  },
};
