// `byte % 62` gives 8 of its 62 values five chances in 256, and the others four.
import { range, sum } from '../../math/numbers.ts';
import { binomialUpperTail, chiSquareTail } from '../../math/statistics.ts';
import { LEAST_CHANCE, type SourceDescription } from '../../sources/samples.ts';
import { counted, figure, percent } from '../wording.ts';
import type { Fault } from './fault.ts';
import type { Level } from './levels.ts';

/** The widths of the numbers that programs reduce: digits of other bases, bytes, C's `rand` and 16-bit words. */
const SOURCE_BITS: number[] = [2, 3, 4, 5, 6, 7, 8, 15, 16];
const MOST_VALUES: number = 2 ** 14;
/** Counts that the bias would give less often than this have some other cause. */
const LEAST_CHANCE_OF_FIT = 1e-4;

export interface ModuloBias {
  /** How many values the number had before it was reduced. */
  sourceSize: number;
  /** The values that are favoured, as indexes of the counts. */
  favoured: number[];
  /** How much more often each of them should come than another: 0.25 for a byte modulo 62. */
  excess: number;
  /** Against equal chances, corrected for every size and set that was tried. */
  pValue: number;
  /** Whether the counts are what that bias would give. */
  fits: boolean;
}

/** The favoured values are neighbours in the usual alphabets, and may be any in a shuffled one. */
function likeliestSets(counts: number[], length: number): { favoured: number[]; setCount: number }[] {
  const size = counts.length;
  let [bestStart, best, total] = [0, 0, sum(counts.slice(0, length))];
  for (const start of range(size)) {
    if (total > best) [bestStart, best] = [start, total];
    total += counts[(start + length) % size] - counts[start];
  }
  const commonest = range(size)
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, length);
  return [
    { favoured: range(length).map((step) => (bestStart + step) % size), setCount: size },
    { favoured: commonest, setCount: size ** Math.min(length, size - length) },
  ];
}

/** The modulo bias that best explains `counts`. Undefined for a number of values that divides a power of two. */
export function findModuloBias(counts: number[]): ModuloBias | undefined {
  const [size, total] = [counts.length, sum(counts)];
  const sourceSizes = SOURCE_BITS.map((bits) => 2 ** bits).filter(
    (sourceSize) => sourceSize > size && sourceSize % size !== 0,
  );
  const candidates = sourceSizes.flatMap((sourceSize) =>
    likeliestSets(counts, sourceSize % size).map(({ favoured, setCount }): ModuloBias => {
      const chances = Math.floor(sourceSize / size);
      const expected = counts.map(() => (total * chances) / sourceSize);
      for (const index of favoured) expected[index] += total / sourceSize;
      const misfit = sum(counts.map((count, index) => (count - expected[index]) ** 2 / expected[index]));
      const tail = binomialUpperTail(sum(favoured.map((index) => counts[index])), total, favoured.length / size);
      const pValue = Number.isFinite(setCount) ? Math.min(1, 2 * sourceSizes.length * setCount * tail) : 1;
      return {
        sourceSize,
        favoured: favoured.toSorted((a, b) => a - b),
        excess: 1 / chances,
        pValue,
        fits: chiSquareTail(misfit, size - 1) > LEAST_CHANCE_OF_FIT,
      };
    }),
  );
  return candidates.sort((a, b) => Number(b.fits) - Number(a.fits) || a.pValue - b.pValue)[0];
}

export function moduloFault(levels: Level[], { alphabetSize, lowestValue }: SourceDescription): Fault | undefined {
  if (alphabetSize > MOST_VALUES) return undefined;
  const counts: number[] = Array(alphabetSize).fill(0);
  for (const { value, count } of levels) counts[value - lowestValue] = count;
  const bias = findModuloBias(counts);
  if (!bias?.fits || bias.pValue > LEAST_CHANCE) return undefined;
  const { sourceSize, favoured, excess } = bias;
  return {
    name: 'Modulo bias',
    evidence: `Of the ${counted(alphabetSize, 'value')}, ${figure(favoured.length)} come ${percent(excess)} more often than the rest, as when a number below ${figure(sourceSize)} is taken modulo ${figure(alphabetSize)}.`,
    remedy: `Draw again whenever that number is ${figure(sourceSize - favoured.length)} or more, or use a function that does, such as crypto.randomInt.`,
  };
}
