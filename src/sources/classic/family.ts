// How a family of generators describes itself: as built-in sources, and as something that src/recovery can recognise.
import type { BuiltInSource, Sampler } from '../parameters.ts';
import type { FractionMethod, IntegerMethod, Language, Words } from './methods.ts';

export interface Congruence {
  multiplier: bigint;
  increment: bigint;
  modulus: bigint;
}

/** Each word is the whole state of a congruential generator, whose modulus is a prime or a power of two up to 2^48. */
export interface CongruentialStructure extends Congruence {
  kind: 'congruential';
}

/** Each bit of a word is the XOR of some bits of the state, at least once the word is unscrambled. */
export interface LinearStructure {
  kind: 'linear';
  stateBits: number;
  wordBits: number;
  open(state: bigint): Words;
  /** Undoes a bijection that the generator applies to each word. */
  unscramble?(word: bigint): bigint;
  /** How many of a word's low bits are linear, if not all. */
  linearBits?: number;
  /** Set if the words of `open` are made a batch at a time, and each batch is handed out last word first. */
  batches?: {
    size: number;
    /** How many words were made between seeding and this state, if that can be found. */
    wordsSinceSeeding(state: bigint): number | undefined;
  };
}

/** Named as in C++'s `mersenne_twister_engine`. */
export interface TwisterParameters {
  stateSize: number;
  shiftSize: number;
  maskBits: number;
  xorMask: number;
  temperingB: number;
  temperingC: number;
  temperingL: number;
}

export interface TwisterStructure extends TwisterParameters {
  kind: 'twister';
}

/** x[n] = x[n - short] + x[n - long] mod 2^32, where methods never show the lowest bit. */
export interface AdditiveStructure {
  kind: 'additive';
  short: number;
  long: number;
}

export interface Inversion {
  /** Starts at the first of the words that were inverted. */
  open(): Words;
  /** The bits in the state and in any constants that were fitted. */
  stateBits: number;
  /** The constants that were fitted, to follow the generator's name. */
  constants?: string;
}

/** The state follows from consecutive whole words, in a way of the generator's own. */
export interface InvertibleStructure {
  kind: 'invertible';
  leastWords: number;
  mostWords: number;
  leastStateBits: number;
  /** For a generator that inverts one word: how many of its low bits may be missing, since all their values are tried. */
  guessedBits?: number;
  invert(words: bigint[]): Inversion[];
}

export type Structure =
  CongruentialStructure | LinearStructure | TwisterStructure | AdditiveStructure | InvertibleStructure;

export interface KnownGenerator {
  name: string;
  /** Whose standard library holds it. Empty for a generator that programs carry with them. */
  languages: Language[];
  structure: Structure;
  /** The ways in which programs turn its words into values, the likeliest first. */
  integers: IntegerMethod[];
  fractions: FractionMethod[];
}

export interface Family {
  sources: BuiltInSource[];
  generators: KnownGenerator[];
}

export function wordsOf(next: () => number): Words {
  return () => BigInt(next());
}

export function topBytes(next31Bits: () => number): Sampler {
  return { bitsPerSample: 8, next: () => next31Bits() >>> 23 };
}

export function littleEndian(nextWord: () => number, wordBytes = 4): Sampler {
  let word = 0;
  let written = 0;
  const next = (): number => {
    word = written++ % wordBytes === 0 ? nextWord() : word >>> 8;
    return word & 0xff;
  };
  return { bitsPerSample: 8, next };
}

export function littleEndian64(words: Words): Sampler {
  let word = 0n;
  let written = 0;
  return littleEndian(() => {
    word = written++ % 2 === 0 ? words() : word >> 32n;
    return Number(BigInt.asUintN(32, word));
  });
}

/** Makes `size` values at a time, and hands out each batch last value first. */
export function inReversedBatches<Value>(next: () => Value, size: number): () => Value {
  const batch: Value[] = [];
  return () => {
    if (batch.length === 0) while (batch.length < size) batch.push(next());
    return batch.pop() as Value;
  };
}
