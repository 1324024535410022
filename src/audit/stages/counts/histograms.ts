// Counts over the whole input, in at most 65,536 cells each.
import type { SourceDescription, Symbols } from '../../../sources/samples.ts';

const DIGIT_BITS = 16;
const MOST_CELLS: number = 2 ** DIGIT_BITS;

export interface Histogram {
  counts: Float64Array;
  /** How many equally likely values fall in the cells before this one. */
  valuesBelow(cell: number): number;
  /** Such as "the value 6". */
  describe(cell: number): string;
  push(symbols: Symbols): void;
}

function countDigits(counts: Float64Array, symbols: Symbols, shift: number): void {
  for (let index = 0; index < symbols.length; index++) counts[(symbols[index] >>> shift) & (MOST_CELLS - 1)]++;
}

/** A histogram of 16 bits of each sample, or of all of a narrower one. */
function digitHistogram(shift: number, cells: number, rest: Omit<Histogram, 'counts' | 'push'>): Histogram {
  const counts = new Float64Array(cells);
  return { ...rest, counts, push: (symbols) => countDigits(counts, symbols, shift) };
}

export function digitHistograms({ alphabetSize, lowestValue }: SourceDescription): Histogram[] {
  if (alphabetSize <= MOST_CELLS) {
    const describe = (cell: number): string => `the value ${cell + lowestValue}`;
    return [digitHistogram(0, alphabetSize, { valuesBelow: (cell) => cell, describe })];
  }
  const valuesBelowHigh = (cell: number): number => Math.min(alphabetSize, cell * MOST_CELLS);
  return [
    digitHistogram(0, MOST_CELLS, {
      valuesBelow: (cell) => cell * Math.floor(alphabetSize / MOST_CELLS) + Math.min(cell, alphabetSize % MOST_CELLS),
      describe: (cell) => `a value of ${cell + lowestValue} modulo ${MOST_CELLS}`,
    }),
    digitHistogram(DIGIT_BITS, Math.ceil(alphabetSize / MOST_CELLS), {
      valuesBelow: valuesBelowHigh,
      describe: (cell) =>
        `a value from ${valuesBelowHigh(cell) + lowestValue} to ${valuesBelowHigh(cell + 1) - 1 + lowestValue}`,
    }),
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
export function pairHistogram({ alphabetSize, lowestValue }: SourceDescription): Histogram | undefined {
  if (alphabetSize ** 2 > MOST_CELLS) return undefined;
  const counts = new Float64Array(alphabetSize ** 2);
  let unpaired: number | undefined;
  return {
    counts,
    valuesBelow: (cell) => cell,
    describe: (cell) =>
      `${Math.floor(cell / alphabetSize) + lowestValue} followed by ${(cell % alphabetSize) + lowestValue}`,
    push(symbols: Symbols): void {
      let index = 0;
      if (unpaired !== undefined) counts[unpaired * alphabetSize + symbols[index++]]++;
      for (; index + 1 < symbols.length; index += 2) counts[symbols[index] * alphabetSize + symbols[index + 1]]++;
      unpaired = symbols.at(index);
    },
  };
}
