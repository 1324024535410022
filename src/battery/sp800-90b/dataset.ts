// What is assessed of a source: the start of a long input, and at most 8 bits of a wide sample.
import { invalidArgument } from '../../core/error.ts';
import { figure } from '../../sources/figures.ts';
import type { SourceDescription, Symbols } from '../../sources/samples.ts';

export const STANDARD_SAMPLES: number = 1_000_000;
const MAX_BITS_PER_SAMPLE: number = 8;
/** The standard's million, rounded up so that a capture of 1 MiB is assessed whole. */
export const MAX_ASSESSED_SAMPLES: number = 2 ** 20;

export type Alphabet = Pick<SourceDescription, 'bitsPerSample' | 'alphabetSize'>;

/** Plain data, so that it can be posted to a worker. */
export interface Dataset extends Alphabet {
  samples: Uint8Array;
  /** Which bits of wider samples these are, from 0 for the lowest. */
  keptBits?: number[];
  /** Sentences for the report on what was left out. */
  notes: string[];
}

/** How often the best guess of one bit, given the same bit of the sample before, is right. */
function predictability(symbols: Symbols, bit: number): number {
  const transitions = new Uint32Array(4);
  for (let index = 1; index < symbols.length; index++) {
    transitions[((symbols[index - 1] >>> bit) & 1) * 2 + ((symbols[index] >>> bit) & 1)]++;
  }
  const rightGuesses = Math.max(transitions[0], transitions[1]) + Math.max(transitions[2], transitions[3]);
  return rightGuesses / Math.max(1, symbols.length - 1);
}

/**
 * This ranking is our own: section 6.4 takes one from the source's maker, which a capture does not carry. Bits
 * that cannot be told from fair tie, and ties go to the lower bit, where a converter's noise is.
 */
function leastPredictableBits(symbols: Symbols, bitsPerSample: number): number[] {
  const fairLimit = 0.5 + 3 / Math.sqrt(symbols.length);
  return Array.from({ length: bitsPerSample }, (_, bit) => ({
    bit,
    rank: Math.max(fairLimit, predictability(symbols, bit)),
  }))
    .sort((a, b) => a.rank - b.rank || a.bit - b.bit)
    .slice(0, MAX_BITS_PER_SAMPLE)
    .map(({ bit }) => bit)
    .sort((a, b) => a - b);
}

export function gatherBits(symbols: Symbols, bits: number[]): Uint8Array {
  const gathered = new Uint8Array(symbols.length);
  for (const [place, bit] of bits.entries()) {
    for (let index = 0; index < symbols.length; index++) gathered[index] |= ((symbols[index] >>> bit) & 1) << place;
  }
  return gathered;
}

function lengthNotes(assessed: number, total: number): string[] {
  if (assessed < total) return [`The first ${figure(assessed)} of ${figure(total)} samples were assessed.`];
  if (assessed >= STANDARD_SAMPLES) return [];
  return [`SP 800-90B asks for ${figure(STANDARD_SAMPLES)} samples; estimates from ${figure(assessed)} run low.`];
}

/** `start` holds the first samples of an input of `totalSamples`. Any past `MAX_ASSESSED_SAMPLES` are left out. */
export function prepareDataset(
  start: Symbols,
  { bitsPerSample, alphabetSize }: Alphabet,
  totalSamples: number = start.length,
): Dataset {
  const symbols = start.subarray(0, MAX_ASSESSED_SAMPLES);
  for (let index = 0; index < symbols.length; index++) {
    if (symbols[index] >= alphabetSize)
      throw invalidArgument(`sample ${index}`, `below ${alphabetSize}`, symbols[index]);
  }
  const notes = lengthNotes(symbols.length, totalSamples);
  if (bitsPerSample <= MAX_BITS_PER_SAMPLE) {
    return { samples: new Uint8Array(symbols), bitsPerSample, alphabetSize, notes };
  }
  const bits = leastPredictableBits(symbols, bitsPerSample);
  notes.push(
    `Each ${bitsPerSample}-bit sample was reduced to its ${MAX_BITS_PER_SAMPLE} least predictable bits ` +
      `(${bits.join(', ')}; 0 is the lowest), so no estimate exceeds ${MAX_BITS_PER_SAMPLE}.`,
  );
  return {
    samples: gatherBits(symbols, bits),
    keptBits: bits,
    bitsPerSample: MAX_BITS_PER_SAMPLE,
    alphabetSize: 2 ** MAX_BITS_PER_SAMPLE,
    notes,
  };
}
