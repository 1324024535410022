// Blackman and Vigna's xoshiro and xoroshiro: a linear engine, and a scrambler that makes a word of its state.
import { inverseModulo } from '../../math/integers.ts';
import { splitWords } from './arithmetic.ts';
import { type Family, type KnownGenerator, littleEndian64 } from './family.ts';
import type { Words } from './methods.ts';
import { splitMix64 } from './splitmix.ts';
import { linearGenerator } from './xorshift.ts';

interface Engine {
  name: string;
  wordBits: number;
  wordCount: number;
  /** The word of the state that `**` scrambles. `+` adds the first and the last. */
  scrambledWord: number;
  step(state: bigint[]): void;
}

function rotateLeft(wordBits: number, word: bigint, by: bigint): bigint {
  return BigInt.asUintN(wordBits, word << by) | (BigInt.asUintN(wordBits, word) >> (BigInt(wordBits) - by));
}

function xoshiro(wordBits: number, shift: bigint, rotation: bigint): Engine {
  function step(state: bigint[]): void {
    const shifted = BigInt.asUintN(wordBits, state[1] << shift);
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotateLeft(wordBits, state[3], rotation);
  }
  return { name: `xoshiro${4 * wordBits}`, wordBits, wordCount: 4, scrambledWord: 1, step };
}

function xoroshiro128(a: bigint, b: bigint, c: bigint): Engine {
  function step(state: bigint[]): void {
    const mixed = state[0] ^ state[1];
    state[0] = rotateLeft(64, state[0], a) ^ mixed ^ BigInt.asUintN(64, mixed << b);
    state[1] = rotateLeft(64, mixed, c);
  }
  return { name: 'xoroshiro128', wordBits: 64, wordCount: 2, scrambledWord: 0, step };
}

function run(engine: Engine, state: bigint[], scramble: (state: bigint[]) => bigint): Words {
  return () => {
    const word = BigInt.asUintN(engine.wordBits, scramble(state));
    engine.step(state);
    return word;
  };
}

function starStarFrom(engine: Engine, first: bigint[]): Words {
  return run(engine, first, (state) => 9n * rotateLeft(engine.wordBits, 5n * state[engine.scrambledWord], 7n));
}

function starStar(engine: Engine): KnownGenerator {
  const { name, wordBits, wordCount } = engine;
  const [fifth, ninth] = [5n, 9n].map((factor) => inverseModulo(factor, 1n << BigInt(wordBits)));
  return linearGenerator(`${name}**`, {
    stateBits: wordCount * wordBits,
    wordBits,
    open: (state) => starStarFrom(engine, splitWords(state, wordCount, wordBits)),
    unscramble: (word) => BigInt.asUintN(wordBits, fifth * rotateLeft(wordBits, ninth * word, BigInt(wordBits - 7))),
  });
}

/** No carry reaches the lowest bit of a sum, so that bit is linear. */
function plus(engine: Engine, edition = ''): KnownGenerator {
  const { name, wordBits, wordCount } = engine;
  return linearGenerator(`${name}+${edition}`, {
    stateBits: wordCount * wordBits,
    wordBits,
    linearBits: 1,
    open: (first) => run(engine, splitWords(first, wordCount, wordBits), (state) => state[0] + state[wordCount - 1]),
  });
}

const XOSHIRO256: Engine = xoshiro(64, 17n, 45n);
const ENGINES: Engine[] = [XOSHIRO256, xoshiro(32, 9n, 11n), xoroshiro128(24n, 16n, 37n)];

export const XOSHIRO: Family = {
  sources: [
    {
      name: 'xoshiro256',
      summary: 'xoshiro256**, seeded by SplitMix64; little-endian 64-bit words',
      open: (_, seed) => littleEndian64(starStarFrom(XOSHIRO256, Array.from({ length: 4 }, splitMix64(BigInt(seed))))),
    },
  ],
  generators: [
    ...ENGINES.map(starStar),
    ...ENGINES.map((engine) => plus(engine)),
    plus(xoroshiro128(55n, 14n, 36n), ' of 2016'),
  ],
};
