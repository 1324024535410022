// Lagged Fibonacci generators: each word is the sum or the difference of two earlier ones.
import { modulo } from '../../math/integers.ts';
import type { Parameters, Sampler } from '../parameters.ts';
import { bitLength } from './arithmetic.ts';
import { MINSTD_MODULUS } from './congruential.ts';
import { type Family, type Inversion, topBytes } from './family.ts';
import { type FractionMethod, fraction, remainder, scaled, top, topBits, type Words, wholeWords } from './methods.ts';

const GLIBC_LAGS = { short: 3, long: 31 };

/** The words of `first`, whose count is the long lag, and then what `combine` makes of the two lagged words. */
function laggedSequence<Word>(first: Word[], short: number, combine: (recent: Word, old: Word) => Word): () => Word {
  const ring = [...first];
  let position = 0;
  return () => {
    const word = ring[position];
    ring[position] = combine(ring[(position + ring.length - short) % ring.length], word);
    position = (position + 1) % ring.length;
    return word;
  };
}

/** The words of `first`, and then x[n] = x[n - short] + x[n - first.length] mod 2^32. */
export function additiveSequence(first: number[], short: number): () => number {
  return laggedSequence(first, short, (recent, old) => (recent + old) >>> 0);
}

/** An additive sequence less its lowest bit, seeded as glibc's `srandom` does. Lags 3 and 31 are glibc's `random()`. */
export function laggedFibonacci(short: number, long: number, seed: number): () => number {
  // Unlike `minstd`, glibc lets the seed 2^31 - 1 become zero.
  const seeded = [seed || 1];
  while (seeded.length < long) seeded.push((16807 * seeded[seeded.length - 1]) % MINSTD_MODULUS);
  const next = additiveSequence([...seeded.slice(short), ...seeded.slice(0, short)], short);
  for (let discarded = 0; discarded < 11 * long; discarded++) next();
  return () => next() >>> 1;
}

const LONGEST_LAG = 1279;
const CHECKED_WORDS = 8;
/** The factors of the recent and the old word. */
const SIGNS: [bigint, bigint][] = [
  [1n, 1n],
  [-1n, 1n],
  [1n, -1n],
];

/** Tries the moduli 2^k and 2^k - 1. The last word and an old one fix the recent one, which is then looked up. */
function fitLags(words: bigint[]): Inversion[] {
  const bits = bitLength(words.reduce((all, word) => all | word));
  const last = words.length - 1;
  const lagOf = new Map(words.slice(0, last).map((word, index) => [word, last - index]));
  for (const modulus of bits < 16 ? [] : [1n << BigInt(bits), (1n << BigInt(bits)) - 1n]) {
    for (const [recentSign, oldSign] of SIGNS) {
      const combine = (recent: bigint, old: bigint): bigint => modulo(recentSign * recent + oldSign * old, modulus);
      for (let long = 2; long + CHECKED_WORDS <= words.length; long++) {
        const short = lagOf.get(modulo(recentSign * (words[last] - oldSign * words[last - long]), modulus)) ?? long;
        const follows = (at: number): boolean => words[at] === combine(words[at - short], words[at - long]);
        if (short >= long || !follows(last - 1) || !follows(last - 2)) continue;
        const term = (sign: bigint, lag: number): string => `${sign < 0n ? '-' : '+'} x[n-${lag}]`;
        const sum = `${term(oldSign, long)} ${term(recentSign, short)}`.replace(/^\+ /, '');
        const open = (): Words => laggedSequence(words.slice(0, long), short, combine);
        // The lags, the signs and the modulus take under 32 bits to state.
        return [{ open, stateBits: long * bits + 32, constants: `x[n] = ${sum} mod ${modulus}` }];
      }
    }
  }
  return [];
}

const OUTPUT = top(32, 31);
const belowOne: FractionMethod = fraction('rand() / (RAND_MAX + 1.0)', [OUTPUT]);

export const LAGGED_FIBONACCI: Family = {
  sources: [
    {
      name: 'glibc-random',
      summary: "glibc's random(), a lagged Fibonacci generator; the top byte of each output",
      open(parameters: Parameters, seed: number): Sampler {
        const long = parameters.integer('long', GLIBC_LAGS.long, 2, 100_000);
        return topBytes(laggedFibonacci(parameters.integer('short', GLIBC_LAGS.short, 1, long - 1), long, seed));
      },
    },
  ],
  generators: [
    {
      name: 'glibc rand()',
      languages: ['C'],
      structure: { kind: 'additive', ...GLIBC_LAGS },
      integers: [topBits('rand(), or its top bits', 32, 31), scaled(belowOne), remainder('rand() % n', OUTPUT)],
      fractions: [fraction('rand() / (double) RAND_MAX', [OUTPUT], { divisor: 2 ** 31 - 1 }), belowOne],
    },
    {
      name: 'a lagged Fibonacci generator',
      languages: [],
      structure: {
        kind: 'invertible',
        leastWords: 63,
        mostWords: LONGEST_LAG + CHECKED_WORDS,
        leastStateBits: 64,
        invert: fitLags,
      },
      integers: [wholeWords('whole words')],
      fractions: [],
    },
  ],
};
