// Counts over the whole input, in at most 65,536 cells each.
import type { SourceDescription } from '../../../sources/samples.ts';
import { WORDS, type WordCounts } from './word-counts.ts';

export interface Histogram {
  counts: Float64Array;
  /** How many equally likely values fall in the cells before this one. */
  valuesBelow(cell: number): number;
  /** Such as "the value 6". */
  describe(cell: number): string;
}

function byteCounts({ counts, unpaired }: WordCounts): Float64Array {
  const bytes = new Float64Array(256);
  for (let word = 0; word < WORDS; word++) {
    bytes[word & 255] += counts[word];
    bytes[word >> 8] += counts[word];
  }
  if (unpaired !== undefined) bytes[unpaired]++;
  return bytes;
}

/** A histogram for each 16 bits of a sample, or one for all of a narrower sample. */
export function digitHistograms(words: WordCounts, description: SourceDescription): Histogram[] {
  const { alphabetSize, bitsPerSample, lowestValue } = description;
  if (bitsPerSample <= 16) {
    const counts = (bitsPerSample <= 8 ? byteCounts(words) : words.counts).subarray(0, alphabetSize);
    return [{ counts, valuesBelow: (cell) => cell, describe: (cell) => `the value ${cell + lowestValue}` }];
  }
  const valuesBelowHigh = (cell: number): number => Math.min(alphabetSize, cell * WORDS);
  return [
    {
      counts: words.counts.subarray(0, WORDS),
      valuesBelow: (cell) => cell * Math.floor(alphabetSize / WORDS) + Math.min(cell, alphabetSize % WORDS),
      describe: (cell) => `a value of ${cell + lowestValue} modulo ${WORDS}`,
    },
    {
      counts: words.counts.subarray(WORDS, WORDS + Math.ceil(alphabetSize / WORDS)),
      valuesBelow: valuesBelowHigh,
      describe: (cell) =>
        `a value from ${valuesBelowHigh(cell) + lowestValue} to ${valuesBelowHigh(cell + 1) - 1 + lowestValue}`,
    },
  ];
}

/** How many samples have each bit set, the lowest bit first. The alphabet must fill its bits. */
export function onesByBit(digits: Histogram[]): number[] {
  return digits.flatMap(({ counts }) =>
    Array.from({ length: Math.log2(counts.length) }, (_, bit) =>
      counts.reduce((sum, count, cell) => sum + count * ((cell >> bit) & 1), 0),
    ),
  );
}

/** Pairs that do not overlap, and so are independent. Undefined when they would need too many cells. */
export function pairHistogram(words: WordCounts, description: SourceDescription): Histogram | undefined {
  const { alphabetSize, bitsPerSample, lowestValue } = description;
  if (bitsPerSample > 8) return undefined;
  const firstOf = (cell: number): number => Math.floor(cell / alphabetSize);
  return {
    counts: new Float64Array(alphabetSize ** 2).map(
      (_, cell) => words.counts[firstOf(cell) + 256 * (cell % alphabetSize)],
    ),
    valuesBelow: (cell) => cell,
    describe: (cell) => `${firstOf(cell) + lowestValue} followed by ${(cell % alphabetSize) + lowestValue}`,
  };
}
