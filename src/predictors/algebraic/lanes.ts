// A stream of samples may really be a stream of words. A lane is one way to read a number out of each word.
import { range } from '../../math/numbers.ts';
import type { Symbols } from '../../sources/samples.ts';
import { type Part, type StreamShape, topBits } from '../predictor.ts';

export interface Lane {
  /** Samples in a word. */
  stride: number;
  /** Where in the word the number's samples lie, the most significant first. */
  offsets: number[];
  /** Completes "Every ...". */
  label: string;
}

/** Lanes that share no sample, so that their guesses can stand together. */
export type Layout = Lane[];

/** A lane's numbers as points on a circle: `values[i]` is the floor of a position in [0, levels). */
export interface Series {
  values: Uint16Array;
  levels: number;
}

const WORD_BITS: number[] = [8, 16, 24, 32, 64];
const MAX_LEVELS = 2 ** 16;

/** The numbers of samples that make up a likely word, ascending. */
export function wordStrides({ bitsPerSample, alphabetSize }: StreamShape): number[] {
  if (32 % bitsPerSample !== 0 || alphabetSize < 2 ** bitsPerSample) return [1];
  const whole = WORD_BITS.map((bits) => bits / bitsPerSample).filter(Number.isInteger);
  return [...new Set([1, ...whole])];
}

function byteLayouts(wordBytes: number, { bitsPerSample, bitOrder }: StreamShape): Layout[] {
  const samplesPerByte = 8 / bitsPerSample;
  const inByte = bitOrder === 'msb' ? range(samplesPerByte) : range(samplesPerByte).reverse();
  const lane = (bytes: number[], label: string): Lane => ({
    stride: wordBytes * samplesPerByte,
    offsets: bytes.flatMap((byte) => inByte.map((offset) => byte * samplesPerByte + offset)),
    label,
  });
  if (wordBytes === 1) return [[lane([0], 'byte')]];
  const word = `${8 * wordBytes}-bit word`;
  const bytes = range(wordBytes);
  return [
    // Under a power-of-two modulus each byte is a generator in its own right, wherever the words begin.
    bytes.toReversed().map((byte) => lane([byte], `${word}'s byte ${byte}`)),
    [lane(bytes.toReversed().slice(0, 4), `little-endian ${word}`)],
    [lane(bytes.slice(0, 4), `big-endian ${word}`)],
  ];
}

function sampleLayout(stride: number): Layout {
  return range(stride).map((offset) => ({
    stride,
    offsets: [offset],
    label: stride === 1 ? 'sample' : `${stride}-sample word's sample ${offset}`,
  }));
}

/** The simplest layouts first. */
export function layoutsOf(shape: StreamShape): Layout[] {
  const { bitsPerSample, alphabetSize } = shape;
  if (8 % bitsPerSample !== 0 || alphabetSize < 2 ** bitsPerSample) return wordStrides(shape).map(sampleLayout);
  const packed = WORD_BITS.map((bits) => bits / 8).flatMap((wordBytes) => byteLayouts(wordBytes, shape));
  return bitsPerSample === 8 || bitsPerSample === 1 ? packed : [sampleLayout(1), ...packed];
}

/** Reads one lane of a stream as a series, and turns guesses at that series back into guesses at samples. */
export class LaneReader {
  readonly lane: Lane;
  readonly levels: number;
  readonly #sampleBits: number;
  readonly #part: Part;
  /** The width of one level, in the lane's own numbers. */
  readonly #unit: number;

  /** The circle's size, which is the generator's range, is judged from the largest number in `samples`. */
  constructor(lane: Lane, shape: StreamShape, samples: Symbols) {
    this.lane = lane;
    this.#sampleBits = shape.bitsPerSample;
    this.#part = topBits(shape, 8);
    const words = Math.floor(samples.length / lane.stride);
    let largest = 0;
    for (let word = 0; word < words; word++) largest = Math.max(largest, this.#number(samples, word));
    const powerOfTwo = 2 ** Math.ceil(Math.log2(largest + 1));
    // Uniform numbers stop this far short of their range with a chance of e^-16.
    const isPowerOfTwo = largest + 1 > powerOfTwo * (1 - 16 / words);
    const size = isPowerOfTwo ? powerOfTwo : largest + 1 + Math.floor(largest / words);
    // An estimated size is good to about one part in `words`, and finer levels would only magnify its error.
    this.levels = Math.min(size, MAX_LEVELS, isPowerOfTwo ? size : Math.max(256, words >> 3));
    this.#unit = size / this.levels;
  }

  #number(samples: Symbols, word: number): number {
    const { stride, offsets } = this.lane;
    let number = 0;
    for (let index = 0; index < offsets.length; index++) {
      number = (number << this.#sampleBits) | samples[word * stride + offsets[index]];
    }
    return number >>> 0;
  }

  /** Every whole word from `firstWord` on. */
  read(samples: Symbols, firstWord: number): Series {
    const values = new Uint16Array(Math.max(0, Math.floor(samples.length / this.lane.stride) - firstWord));
    for (let index = 0; index < values.length; index++) {
      values[index] = Math.min(this.levels - 1, this.#number(samples, firstWord + index) / this.#unit);
    }
    return { values, levels: this.levels };
  }

  /** Guesses the samples that hold the number's top byte, in the word that begins at `guesses[wordStart]`. */
  write(position: number, guesses: Float64Array, wordStart: number): void {
    const { offsets } = this.lane;
    const bits = this.#sampleBits;
    const number = Math.floor(position * this.#unit);
    for (let index = 0; index < offsets.length && index * bits < 8; index++) {
      const at = wordStart + offsets[index];
      const sample = number >>> (bits * (offsets.length - 1 - index));
      if (at >= 0 && at < guesses.length) guesses[at] = (sample >>> this.#part.shift) & (2 ** this.#part.bits - 1);
    }
  }
}

/** The remainder in [0, modulus). */
export function wrap(value: number, modulus: number): number {
  const remainder = value - modulus * Math.floor(value / modulus);
  return remainder < modulus ? remainder : 0;
}

/** The remainder nearest zero. */
export function centre(value: number, modulus: number): number {
  return value - modulus * Math.round(value / modulus);
}
