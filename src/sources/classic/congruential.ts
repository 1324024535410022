// Linear congruential generators: x' = (a x + c) mod M.
import { bezout, extremes, modulo } from '../../math/integers.ts';
import type { Parameters, Sampler } from '../parameters.ts';
import { bitLength } from './arithmetic.ts';
import { type Congruence, type Family, type Inversion, type KnownGenerator, littleEndian, topBytes } from './family.ts';
import { fraction, type Output, quotient, remainder, scaled, top, topBits, type Words, wholeWords } from './methods.ts';

export type { Congruence };

/** The TPA-LSTM and FFT-ATT-LSTM papers' generator. */
export function tpaCongruence(modulusBits: number): Congruence {
  return { multiplier: 25214903917n, increment: 1n, modulus: 1n << BigInt(modulusBits) };
}

/** The RCNN paper's generator, and with 31 bits the C standard's example of `rand()`. */
export function rcnnCongruence(modulusBits: number): Congruence {
  return { multiplier: 1103515245n, increment: 12345n, modulus: 1n << BigInt(modulusBits) };
}

/** The states from `first` on, that one included. */
export function statesFrom({ multiplier, increment, modulus }: Congruence, first: bigint): Words {
  let following = first;
  return () => {
    const state = following;
    following = (multiplier * state + increment) % modulus;
    return state;
  };
}

/** Each call steps once and returns the state's top `bits`: floor(x 2^bits / M). */
export function congruential(congruence: Congruence, seed: bigint, bits = 8): () => number {
  const shift = BigInt(bits);
  const states = statesFrom(congruence, seed);
  states();
  return () => Number((states() << shift) / congruence.modulus);
}

export const MINSTD_MODULUS: number = 2 ** 31 - 1;

/** Park and Miller's minimal standard: 31-bit outputs. 16807 is C++'s `minstd_rand0`, 48271 its `minstd_rand`. */
export function minstd(multiplier: number, seed: number): () => number {
  let state = seed % MINSTD_MODULUS || 1;
  return () => {
    state = (state * multiplier) % MINSTD_MODULUS;
    return state;
  };
}

function knownMinstd(name: string, multiplier: bigint): KnownGenerator {
  const modulus = BigInt(MINSTD_MODULUS);
  const whole: Output = { shift: 0, range: modulus };
  const fromOne: Output = { shift: 0, range: modulus - 1n, least: 1n };
  const ratio = fraction('word / (2^31 - 1)', [whole]);
  return {
    name,
    languages: ['C++'],
    structure: { kind: 'congruential', multiplier, increment: 0n, modulus },
    integers: [
      topBits('whole words, or their top bits', 31),
      quotient('uniform_int_distribution', fromOne),
      remainder('word % n', whole),
      scaled(ratio),
    ],
    fractions: [
      fraction('uniform_real_distribution', [fromOne, fromOne], { order: 'low first' }),
      ratio,
      fraction('(word - 1) / (2^31 - 2)', [fromOne]),
    ],
  };
}

/** A `rand()` that returns the top 15 of 31 bits. */
function knownRand(name: string, congruence: Congruence): KnownGenerator {
  const output = top(31, 15);
  const fractions = [
    fraction('rand() / (RAND_MAX + 1.0)', [output]),
    fraction('rand() / (double) RAND_MAX', [output], { divisor: 2 ** 15 - 1 }),
  ];
  return {
    name,
    languages: ['C'],
    structure: { kind: 'congruential', ...congruence },
    integers: [topBits('rand()', 31, 15), remainder('rand() % n', output), scaled(fractions[0])],
    fractions,
  };
}

/** With steps s between states, each s[n+2] s[n] - s[n+1]^2 is a multiple of the modulus. */
function fitConstants(states: bigint[]): Inversion[] {
  const steps = states.slice(1).map((state, index) => state - states[index]);
  const { divisor: modulus } = bezout(
    steps.slice(2).map((step, index) => step * steps[index] - steps[index + 1] ** 2n),
  );
  const largest = extremes(states).most;
  // The limit is what keeps the count of possible generators, and so `stateBits`, finite.
  if (modulus <= largest || modulus > 16n * largest) return [];
  const { divisor, weights } = bezout(
    steps
      .slice(0, -1)
      .map((step) => modulo(step, modulus))
      .concat(modulus),
  );
  const combined = steps.slice(1).reduce((sum, step, index) => sum + weights[index] * step, 0n);
  const multiplier = modulo(combined, modulus) / divisor;
  const increment = modulo(states[1] - multiplier * states[0], modulus);
  return [
    {
      open: () => statesFrom({ multiplier, increment, modulus }, states[0]),
      stateBits: 4 * (bitLength(largest) + 4),
      constants: `x' = (${multiplier} x + ${increment}) mod ${modulus}`,
    },
  ];
}

function openCongruential(defaults: Congruence, parameters: Parameters, seed: number): Sampler {
  const multiplier = parameters.big('a', String(defaults.multiplier), 1n);
  const increment = parameters.big('c', String(defaults.increment));
  const modulus = parameters.big('m', `2^${Math.log2(Number(defaults.modulus))}`, 2n);
  const wordBytes = parameters.integer('bytes', 1, 1, 4);
  return littleEndian(congruential({ multiplier, increment, modulus }, BigInt(seed), 8 * wordBytes), wordBytes);
}

export const CONGRUENTIAL: Family = {
  sources: [
    {
      name: 'lcg',
      summary: "the TPA-LSTM and FFT-ATT-LSTM papers' congruential generator; the top bytes of each state",
      open: (parameters, seed) => openCongruential(tpaCongruence(30), parameters, seed),
    },
    {
      name: 'lcg-rcnn',
      summary: "the RCNN paper's congruential generator; the top bytes of each state",
      open: (parameters, seed) => openCongruential(rcnnCongruence(30), parameters, seed),
    },
    {
      name: 'minstd',
      summary: 'the Park-Miller minimal standard; the top byte of each output',
      open: (parameters, seed) => topBytes(minstd(parameters.integer('a', 48271, 2, 2 ** 22), seed)),
    },
  ],
  generators: [
    knownRand('MSVC rand()', { multiplier: 214013n, increment: 2531011n, modulus: 1n << 31n }),
    knownRand("the C standard's example rand()", rcnnCongruence(31)),
    knownMinstd('minstd_rand0', 16807n),
    knownMinstd('minstd_rand', 48271n),
    {
      name: 'a linear congruential generator',
      languages: [],
      structure: { kind: 'invertible', leastWords: 7, mostWords: 24, leastStateBits: 64, invert: fitConstants },
      integers: [wholeWords('whole states')],
      fractions: [fraction('state / 2^32', [top(32, 32)])],
    },
  ],
};
