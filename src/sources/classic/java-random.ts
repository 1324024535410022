// java.util.Random, a congruential generator of 48 bits. POSIX's drand48 has the same constants.
import { isPowerOfTwo } from './arithmetic.ts';
import { congruential } from './congruential.ts';
import { type Congruence, type Family, littleEndian } from './family.ts';
import {
  type FractionMethod,
  fraction,
  type IntegerMethod,
  type Method,
  remainder,
  scaled,
  severalWords,
  top,
  topBits,
} from './methods.ts';

const CONGRUENCE: Congruence = { multiplier: 0x5deece66dn, increment: 11n, modulus: 1n << 48n };

/** `new java.util.Random(seed).nextInt()`, unsigned. */
export function javaRandom(seed: number): () => number {
  return congruential(CONGRUENCE, BigInt(seed) ^ CONGRUENCE.multiplier, 32);
}

/** Java adds the low word as a signed number, so one whose top bit is set takes one from the high word. */
function nextLong(range: bigint): Method<bigint, bigint> | undefined {
  const joined = range === 1n << 64n ? severalWords('nextLong()', 48, 32, 'high first')(range) : undefined;
  const borrowed = (value: bigint): bigint => (value & (1n << 31n)) << 1n;
  return (
    joined && {
      ...joined,
      draw(words: () => bigint): bigint {
        const value = joined.draw(words);
        return BigInt.asUintN(64, value - borrowed(value));
      },
      clues: (value) => joined.clues(BigInt.asUintN(64, value + borrowed(value))),
    }
  );
}

/** Where the range is a power of two, `nextInt(n)` takes top bits, but `nextInt(origin, bound)` masks. */
const bounded: IntegerMethod = (range) =>
  isPowerOfTwo(range)
    ? remainder('nextInt(origin, bound)', top(48, 32))(range)
    : remainder('nextInt(n)', top(48, 31), 'unbiased')(range);

const nextDouble: FractionMethod = fraction('nextDouble()', [top(48, 26), top(48, 27)]);
const drand48: FractionMethod = fraction('drand48()', [top(48, 48)], { languages: ['C'] });

export const JAVA_RANDOM: Family = {
  sources: [
    {
      name: 'java-random',
      summary: "java.util.Random's nextInt(); little-endian 32-bit words",
      open: (_, seed) => littleEndian(javaRandom(seed)),
    },
  ],
  generators: [
    {
      name: 'java.util.Random',
      languages: ['Java'],
      structure: { kind: 'congruential', ...CONGRUENCE },
      integers: [
        topBits('nextInt(), or nextInt(n) for a power of two', 48, 32),
        nextLong,
        severalWords('nextInt() side by side', 48, 32, 'high first'),
        scaled(nextDouble),
        bounded,
        scaled(drand48),
      ],
      fractions: [nextDouble, fraction('nextFloat()', [top(48, 24)]), drand48],
    },
  ],
};
