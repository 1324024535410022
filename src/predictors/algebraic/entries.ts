// Listed from the most telling finding to the least: a stream that repeats also obeys recurrences of every kind.
import type { Budget, Effort, PredictorEntry, StreamShape } from '../predictor.ts';
import { wordStrides } from './lanes.ts';

type Reach = ReturnType<NonNullable<PredictorEntry['reach']>>;

/** The words that show a recurrence of order 19,937, and confirm it. */
const TWISTER_STEPS = 40_000;

/** Samples that hold this many bytes, counting a sample wider than a byte as one. */
function samplesIn(bytes: number, { bitsPerSample }: StreamShape): number {
  return bytes * Math.ceil(8 / bitsPerSample);
}

function byEffort(
  learnBytes: Record<Effort, number>,
  steps: Record<Effort, number>,
): (effort: Effort, shape: StreamShape) => Budget {
  const testSamples = { quick: 1 << 15, standard: 1 << 17, full: 1 << 20 };
  return (effort, shape) => ({
    learnSamples: samplesIn(learnBytes[effort], shape),
    testSamples: testSamples[effort],
    steps: steps[effort],
  });
}

export const ALGEBRAIC_PREDICTORS: PredictorEntry[] = [
  {
    name: 'long-repeat',
    summary: 'finds where a stream repeats itself',
    runsFrom: 'quick',
    minimumSamples: (shape) => samplesIn(512, shape),
    budget(effort: Effort, { bitsPerSample }: StreamShape): Budget {
      // Memory sets the reach: an audit holds a few copies of these samples, at a byte or more each.
      const perByte = bitsPerSample === 1 ? 2 : 1 / Math.ceil(bitsPerSample / 8);
      const reach = { quick: 1 << 22, standard: 1 << 24, full: 1 << 26 }[effort] * perByte;
      return { learnSamples: 256, testSamples: Math.floor(reach) - 256, steps: 1 << 20 };
    },
    create: async (settings) => (await import('./long-repeat.ts')).longRepeatPredictor(settings),
  },
  {
    name: 'lattice',
    summary: 'breaks truncated congruential generators by lattice reduction',
    runsFrom: 'quick',
    minimumSamples: (shape) => samplesIn(1024, shape),
    budget: byEffort({ quick: 1 << 17, standard: 1 << 19, full: 1 << 20 }, { quick: 1, standard: 2, full: 3 }),
    create: async (settings) => (await import('./lattice.ts')).latticePredictor(settings),
  },
  {
    name: 'gf2-linear',
    summary: 'breaks shift-register generators by Berlekamp-Massey on each bit position of a word',
    runsFrom: 'quick',
    minimumSamples: () => 256,
    // Every effort reaches the Mersenne Twister's order, and full that of WELL44497.
    budget: byEffort(
      { quick: 8 * TWISTER_STEPS, standard: 1 << 19, full: 1 << 20 },
      { quick: TWISTER_STEPS, standard: TWISTER_STEPS, full: 90_000 },
    ),
    reach(shape: StreamShape): Reach {
      // No bit of a sample is a bit of the generator when the alphabet is odd.
      if (shape.alphabetSize % 2 === 1) return [];
      return [{ kind: 'Mersenne Twisters', samples: 2 * TWISTER_STEPS * Math.max(...wordStrides(shape)) }];
    },
    create: async (settings) => (await import('./gf2-linear.ts')).gf2LinearPredictor(settings),
  },
  {
    name: 'sparse-lag',
    summary: 'breaks lagged Fibonacci generators, counters and piecewise linear streams',
    runsFrom: 'quick',
    minimumSamples: (shape) => samplesIn(1024, shape),
    budget: byEffort(
      { quick: 1 << 16, standard: 1 << 19, full: 1 << 20 },
      { quick: 1300, standard: 24_000, full: 100_000 },
    ),
    create: async (settings) => (await import('./sparse-lag.ts')).sparseLagPredictor(settings),
  },
  {
    name: 'correlation',
    summary: 'exploits the bandwidth, tones and echoes of physical sources with a sparse linear filter',
    runsFrom: 'quick',
    minimumSamples: () => 1024,
    budget: (effort) =>
      ({
        quick: { learnSamples: 1 << 16, testSamples: 1 << 16, steps: 1 << 12 },
        standard: { learnSamples: 1 << 18, testSamples: 1 << 20, steps: 1 << 14 },
        full: { learnSamples: 1 << 19, testSamples: 1 << 22, steps: 1 << 16 },
      })[effort],
    create: async (settings) => (await import('./correlation.ts')).correlationPredictor(settings),
  },
];
