// V8's Math.random (src/numbers/math-random.cc), as in Node 20 to 24. V8 steps xorshift128+ without its final
// addition, 64 values at a time, and hands out each batch last value first.
import { loadKernel } from '../../kernels/load.ts';
import { wrap64 } from './arithmetic.ts';
import { type Family, inReversedBatches, littleEndian } from './family.ts';
import { type FractionMethod, fraction, scaled, top, type Words } from './methods.ts';
import { readShifts, type Shifts, xorshiftPair } from './xorshift.ts';

const SHIFTS: Shifts = [23, 17, 26];
const BATCH = 64;
/** About a quarter of a second of searching. */
const MOST_WORDS_TRACED: number = 2 ** 26;

interface SeedKernel {
  murmurFinalizer(value: bigint): bigint;
  stepsSinceSeeding(older: bigint, newer: bigint, mostSteps: number): number;
}

const seedKernel = (): SeedKernel => loadKernel<SeedKernel>('math-random');

function wordsInOrderMade(shifts: Shifts, state: bigint): Words {
  return xorshiftPair(shifts, state, (older) => older);
}

/** `Math.floor(Math.random() * 2 ** 32)` under Node 20's `--random-seed`. */
export function mathRandom(shifts: Shifts, seed: number): () => number {
  const { murmurFinalizer } = seedKernel();
  const [older, newer] = [BigInt(seed), ~BigInt(seed)].map((half) => wrap64(murmurFinalizer(half)));
  const words = wordsInOrderMade(shifts, older | (newer << 64n));
  return inReversedBatches(() => Number(words() >> 32n), BATCH);
}

function wordsSinceSeeding(state: bigint): number | undefined {
  // Two consecutive words are a state. The search starts a batch on, since a guessed state may lie before the seed.
  const [older, newer] = Array.from({ length: BATCH + 1 }, wordsInOrderMade(SHIFTS, state)).slice(-2);
  const steps = seedKernel().stepsSinceSeeding(older, newer, MOST_WORDS_TRACED);
  return steps < 0 ? undefined : steps - BATCH;
}

/** Node 23 and earlier use 52 bits of a word, and Node 24 uses 53. */
const FRACTIONS: FractionMethod[] = [52, 53].map((bits) => fraction('Math.random()', [top(64, bits)]));

export const MATH_RANDOM: Family = {
  sources: [
    {
      name: 'math-random',
      summary: "Node 20's Math.random(); the top 32 bits of each value as a little-endian word",
      open: (parameters, seed) => littleEndian(mathRandom(readShifts(parameters, SHIFTS, 64), seed)),
    },
  ],
  generators: [
    {
      name: 'V8 Math.random',
      languages: ['JavaScript'],
      structure: {
        kind: 'linear',
        stateBits: 128,
        wordBits: 64,
        open: (state) => wordsInOrderMade(SHIFTS, state),
        batches: { size: BATCH, wordsSinceSeeding },
      },
      integers: [...FRACTIONS.map((method) => scaled(method)), scaled(FRACTIONS[0], 'round')],
      fractions: FRACTIONS,
    },
  ],
};
