// Marsaglia's shift-register generators ("Xorshift RNGs", 2003), and Vigna's scrambled ones.
import { inverseModulo } from '../../math/integers.ts';
import type { Parameters } from '../parameters.ts';
import { splitWords, wrap64 } from './arithmetic.ts';
import { type Family, type KnownGenerator, type LinearStructure, littleEndian, wordsOf } from './family.ts';
import { commonMethods, type Words } from './methods.ts';

export type Shifts = [number, number, number];

export function readShifts(parameters: Parameters, [a, b, c]: Shifts, wordBits: number): Shifts {
  const read = (name: string, fallback: number): number => parameters.integer(name, fallback, 1, wordBits - 1);
  return [read('a', a), read('b', b), read('c', c)];
}

/** JavaScript programs often shift right with `>>`, which copies the sign and makes another generator. */
function xorshift32(state: bigint, shiftRight: (word: number) => number): Words {
  let word = Number(state);
  return wordsOf(() => {
    word ^= word << 13;
    word ^= shiftRight(word);
    word ^= word << 5;
    return word >>> 0;
  });
}

/** A negative shift is to the right. */
function xorshift64(shifts: bigint[], state: bigint, multiplier = 1n): Words {
  let word = state;
  return () => {
    for (const shift of shifts) word ^= wrap64(word << shift);
    return wrap64(word * multiplier);
  };
}

function xorshift128From([a, b, c]: Shifts, state: number[]): () => number {
  let [x, y, z, w] = state;
  return () => {
    const mixed = x ^ (x << a);
    x = y;
    y = z;
    z = w;
    w = w ^ (w >>> c) ^ mixed ^ (mixed >>> b);
    return w >>> 0;
  };
}

/** Marsaglia's xor128. Seed 0 gives the starting state printed in his paper. */
export function xorshift128(shifts: Shifts, seed: number): () => number {
  return xorshift128From(shifts, [123456789 ^ seed, 362436069, 521288629, 88675123]);
}

/** Steps the two words of xorshift128+, and returns what `output` makes of them. */
export function xorshiftPair(shifts: Shifts, state: bigint, output: (older: bigint, newer: bigint) => bigint): Words {
  const [a, b, c] = shifts.map(BigInt);
  let [older, newer] = splitWords(state, 2, 64);
  return () => {
    const mixed = older ^ wrap64(older << a);
    older = newer;
    newer = mixed ^ (mixed >> b) ^ older ^ (older >> c);
    return output(older, newer);
  };
}

export function linearGenerator(name: string, structure: Omit<LinearStructure, 'kind'>): KnownGenerator {
  return { name, languages: [], structure: { kind: 'linear', ...structure }, ...commonMethods(structure.wordBits) };
}

/** No carry reaches the lowest bit of a sum, so that bit is linear. */
function xorshift128Plus(shifts: Shifts): KnownGenerator {
  const open = (state: bigint): Words => xorshiftPair(shifts, state, (older, newer) => wrap64(older + newer));
  return linearGenerator(`xorshift128+ (${shifts.join(', ')})`, { stateBits: 128, wordBits: 64, linearBits: 1, open });
}

const XOR128_SHIFTS: Shifts = [11, 8, 19];
const STAR_MULTIPLIER = 0x2545f4914f6cdd1dn;
const STAR_INVERSE: bigint = inverseModulo(STAR_MULTIPLIER, 1n << 64n);

export const XORSHIFT: Family = {
  sources: [
    {
      name: 'xorshift128',
      summary: "Marsaglia's xorshift128; little-endian 32-bit words",
      open: (parameters, seed) => littleEndian(xorshift128(readShifts(parameters, XOR128_SHIFTS, 32), seed)),
    },
  ],
  generators: [
    linearGenerator('xorshift32', {
      stateBits: 32,
      wordBits: 32,
      open: (state) => xorshift32(state, (word) => word >>> 17),
    }),
    linearGenerator('xorshift32 with a signed shift', {
      stateBits: 32,
      wordBits: 32,
      open: (state) => xorshift32(state, (word) => word >> 17),
    }),
    linearGenerator('xorshift64', { stateBits: 64, wordBits: 64, open: (state) => xorshift64([13n, -7n, 17n], state) }),
    linearGenerator('xorshift64*', {
      stateBits: 64,
      wordBits: 64,
      open: (state) => xorshift64([-12n, 25n, -27n], state, STAR_MULTIPLIER),
      unscramble: (word) => wrap64(word * STAR_INVERSE),
    }),
    linearGenerator('xorshift128', {
      stateBits: 128,
      wordBits: 32,
      open: (state) => wordsOf(xorshift128From(XOR128_SHIFTS, splitWords(state, 4, 32).map(Number))),
    }),
    xorshift128Plus([23, 17, 26]),
    xorshift128Plus([23, 18, 5]),
  ],
};
