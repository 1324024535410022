// Generators that put a counter through a mixing function: SplitMix64, which is also Java's SplittableRandom, and
// mulberry32. Undoing the mix of one word gives the counter.
import { inverseModulo } from '../../math/integers.ts';
import { undoXor, wrap64 } from './arithmetic.ts';
import { type Family, type Inversion, littleEndian, littleEndian64, wordsOf } from './family.ts';
import { commonMethods, type Words } from './methods.ts';

const GAMMA = 0x9e3779b97f4a7c15n;
/** Each round XORs the word with itself shifted right, and then multiplies. */
const ROUNDS: { shift: bigint; factor: bigint; inverse: bigint }[] = [
  [30n, 0xbf58476d1ce4e5b9n],
  [27n, 0x94d049bb133111ebn],
  [31n, 1n],
].map(([shift, factor]) => ({ shift, factor, inverse: inverseModulo(factor, 1n << 64n) }));

export function splitMix64(seed: bigint): Words {
  let counter = seed;
  return () => {
    counter = wrap64(counter + GAMMA);
    return ROUNDS.reduce((word, { shift, factor }) => wrap64((word ^ (word >> shift)) * factor), counter);
  };
}

function invertSplitMix64([first]: bigint[]): Inversion[] {
  const counter = ROUNDS.reduceRight(
    (word, { shift, inverse }) => undoXor(wrap64(word * inverse), (value) => value >> shift),
    first,
  );
  return [{ open: () => splitMix64(counter - GAMMA), stateBits: 64 }];
}

const MULBERRY_STEP = 0x6d2b79f5;
const firstMix = (word: number): number => Math.imul(word ^ (word >>> 15), word | 1);
const secondMix = (word: number): number => word ^ (word + Math.imul(word ^ (word >>> 7), word | 61));

export function mulberry32(seed: number): () => number {
  let counter = seed;
  return () => {
    counter = (counter + MULBERRY_STEP) | 0;
    const mixed = secondMix(firstMix(counter));
    return (mixed ^ (mixed >>> 14)) >>> 0;
  };
}

/**
 * Every word that `mix` turns into `target`. Bit i of the result flips with bit i + `shift` of the word and depends on
 * none above that, so a guess at the lowest `shift` bits settles the others one by one.
 */
function preimages(mix: (word: number) => number, shift: number, target: number): number[] {
  const found: number[] = [];
  for (let guess = 0; guess < 1 << shift; guess++) {
    let word = guess;
    for (let bit = 0; bit + shift < 32; bit++) word |= ((mix(word) ^ target) & (1 << bit)) << shift;
    if (mix(word) === (target | 0)) found.push(word);
  }
  return found;
}

function invertMulberry32(words: bigint[]): Inversion[] {
  const halfMixed = words.map((word) => preimages(secondMix, 7, Number(undoXor(word, (value) => value >> 14n))));
  // The second mix never gives about a third of all words, and is much quicker to undo than the first.
  if (halfMixed.some(({ length }) => length === 0)) return [];
  return halfMixed[0]
    .flatMap((word) => preimages(firstMix, 15, word))
    .map((counter) => ({ open: () => wordsOf(mulberry32(counter - MULBERRY_STEP)), stateBits: 32 }));
}

export const SPLITMIX: Family = {
  sources: [
    {
      name: 'splitmix64',
      summary: 'SplitMix64; little-endian 64-bit words',
      open: (_, seed) => littleEndian64(splitMix64(BigInt(seed))),
    },
    {
      name: 'mulberry32',
      summary: 'mulberry32; little-endian 32-bit words',
      open: (_, seed) => littleEndian(mulberry32(seed)),
    },
  ],
  generators: [
    {
      name: 'SplitMix64',
      languages: [],
      structure: {
        kind: 'invertible',
        leastWords: 1,
        mostWords: 1,
        leastStateBits: 64,
        guessedBits: 13,
        invert: invertSplitMix64,
      },
      ...commonMethods(64),
    },
    {
      name: 'mulberry32',
      languages: ['JavaScript'],
      structure: {
        kind: 'invertible',
        leastWords: 1,
        mostWords: 8,
        leastStateBits: 32,
        guessedBits: 3,
        invert: invertMulberry32,
      },
      ...commonMethods(32),
    },
  ],
};
