// Matsumoto and Nishimura's generator, which Python, NumPy's legacy functions, C++ and PHP share.
import { bitLength, undoXor } from './arithmetic.ts';
import { type Family, littleEndian, type TwisterParameters } from './family.ts';
import {
  type FractionMethod,
  fraction,
  only,
  product,
  rejecting,
  remainder,
  scaled,
  severalWords,
  top,
  topBits,
} from './methods.ts';

export const MT19937: TwisterParameters = {
  stateSize: 624,
  shiftSize: 397,
  maskBits: 31,
  xorMask: 0x9908b0df,
  temperingB: 0x9d2c5680,
  temperingC: 0xefc60000,
  temperingL: 18,
};

export const MT11213B: TwisterParameters = {
  stateSize: 351,
  shiftSize: 175,
  maskBits: 19,
  xorMask: 0xccab8ee7,
  temperingB: 0x31b6ab00,
  temperingC: 0xffe50000,
  temperingL: 17,
};

/** Turns a word of the state into an output. */
export function temper({ temperingB, temperingC, temperingL }: TwisterParameters, stateWord: number): number {
  let word = stateWord ^ (stateWord >>> 11);
  word ^= (word << 7) & temperingB;
  word ^= (word << 15) & temperingC;
  return (word ^ (word >>> temperingL)) >>> 0;
}

export function untemper({ temperingB, temperingC, temperingL }: TwisterParameters, output: bigint): number {
  let word = undoXor(output, (value) => value >> BigInt(temperingL));
  word = undoXor(word, (value) => (value << 15n) & BigInt(temperingC));
  word = undoXor(word, (value) => (value << 7n) & BigInt(temperingB));
  return Number(undoXor(word, (value) => value >> 11n));
}

/** The outputs of the words in `first`, and then of those that follow them. */
export function twisterFrom(parameters: TwisterParameters, first: ArrayLike<number>): () => number {
  const { stateSize, shiftSize, maskBits, xorMask } = parameters;
  const lowerMask = 2 ** maskBits - 1;
  const state = Int32Array.from(first);
  let index = 0;
  return () => {
    const word = state[index];
    const following = (index + 1) % stateSize;
    const joined = (word & ~lowerMask) | (state[following] & lowerMask);
    state[index] = state[(index + shiftSize) % stateSize] ^ (joined >>> 1) ^ (joined & 1 ? xorMask : 0);
    index = following;
    return temper(parameters, word);
  };
}

export function mersenneTwister(parameters: TwisterParameters, seed: number): () => number {
  const seeded = new Int32Array(parameters.stateSize).fill(seed, 0, 1);
  for (let index = 1; index < seeded.length; index++) {
    seeded[index] = Math.imul(1812433253, seeded[index - 1] ^ (seeded[index - 1] >>> 30)) + index;
  }
  const next = twisterFrom(parameters, seeded);
  for (const _ of seeded) next();
  return next;
}

const WORD = top(32, 32);
const MT_RAND = top(32, 31);
const powerAbove = (value: bigint): bigint => 1n << BigInt(bitLength(value));

const random: FractionMethod = fraction('random()', [top(32, 27), top(32, 26)], { languages: ['Python'] });

export const MERSENNE_TWISTER: Family = {
  sources: [
    {
      name: 'mt19937',
      summary: 'the Mersenne Twister; little-endian 32-bit words',
      open: (_, seed) => littleEndian(mersenneTwister(MT19937, seed)),
    },
    {
      name: 'mt11213b',
      summary: "Boost's smaller Mersenne Twister; little-endian 32-bit words",
      open: (_, seed) => littleEndian(mersenneTwister(MT11213B, seed)),
    },
  ],
  generators: [
    {
      name: 'MT19937',
      languages: ['Python', 'C++', 'PHP'],
      structure: { kind: 'twister', ...MT19937 },
      integers: [
        topBits('whole words or their top bits, as from getrandbits(k), mt19937() and mt_rand()', 32),
        only(['Python'], severalWords('getrandbits(k)', 32, 32, 'low first')),
        severalWords('words side by side', 32, 32, 'high first'),
        scaled(random),
        only(['C++'], product('uniform_int_distribution', WORD)),
        remainder("word % n, as from mt_rand(min, max) and NumPy's randint", WORD, 'unbiased'),
        only(['PHP'], remainder('mt_rand() % n', MT_RAND)),
        only(['Python'], rejecting(topBits('randint, randrange or choice', 32), powerAbove)),
        only(
          ['Python'],
          rejecting(remainder("NumPy's randint", { shift: 0, range: 1n << 33n }), (range) => powerAbove(range - 1n)),
        ),
      ],
      fractions: [
        random,
        fraction('uniform_real_distribution', [WORD, WORD], { order: 'low first', languages: ['C++'] }),
        fraction('mt_rand() / mt_getrandmax()', [MT_RAND], { divisor: 2 ** 31 - 1, languages: ['PHP'] }),
        fraction('word / 2^32', [WORD]),
        fraction('word / (2^32 - 1)', [WORD], { divisor: 2 ** 32 - 1 }),
      ],
    },
  ],
};
