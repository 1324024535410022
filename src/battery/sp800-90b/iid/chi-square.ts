// Sections 5.2.1 to 5.2.4: the chi-square tests of independence and of goodness of fit.
import { range, sum } from '../../../math/numbers.ts';
import { chiSquareTail } from '../../../math/statistics.ts';
import { STANDARD_SAMPLES } from '../dataset.ts';
import type { Sequence } from '../estimator.ts';

/** The level of both tests, and of the test of the longest repeated substring. */
export const SIGNIFICANCE: number = 0.001;
const LEAST_EXPECTED: number = 5;
const LONGEST_BIT_TUPLE: number = 11;
const PARTS: number = 10;

export interface ChiSquareResult {
  statistic: number;
  degreesOfFreedom: number;
  /** Null when too few values are common enough to leave a degree of freedom. */
  pValue: number | null;
  /** Null when the data are too few to decide. */
  passed: boolean | null;
}

interface Bins {
  binOf: Int32Array;
  expected: number[];
}

/** Summed sample by sample, as NIST's program does: its rounding decides which of two equally likely pairs is binned first. */
export function proportionsOf({ symbols, distinctSymbols }: Sequence): Float64Array {
  const proportions = new Float64Array(distinctSymbols);
  for (let index = 0; index < symbols.length; index++) proportions[symbols[index]] += 1 / symbols.length;
  return proportions;
}

function ownBins(expected: number[]): Bins {
  return { binOf: Int32Array.from(expected.keys()), expected };
}

/** Joins cells, from the least expected up, until each bin expects at least 5. A last bin that falls short joins the one before. */
function pooledBins(cells: number[]): Bins {
  const binOf = new Int32Array(cells.length);
  const expected = [0];
  for (const cell of range(cells.length).sort((a, b) => cells[a] - cells[b] || a - b)) {
    if (expected[expected.length - 1] >= LEAST_EXPECTED) expected.push(0);
    binOf[cell] = expected.length - 1;
    expected[binOf[cell]] += cells[cell];
  }
  const last = expected.length - 1;
  if (last === 0 || expected[last] >= LEAST_EXPECTED) return { binOf, expected };
  expected[last - 1] += expected[last];
  return { binOf: binOf.map((bin) => Math.min(bin, last - 1)), expected: expected.slice(0, last) };
}

/** Pearson's statistic for tuples of `size` symbols that do not overlap, each read as a number in base `base`. */
function pearson(symbols: Uint8Array, size: number, base: number, { binOf, expected }: Bins): number {
  const observed = new Uint32Array(expected.length);
  for (let start = 0; start + size <= symbols.length; start += size) {
    let cell = 0;
    for (let index = start; index < start + size; index++) cell = cell * base + symbols[index];
    observed[binOf[cell]]++;
  }
  return sum(expected.map((count, bin) => (observed[bin] - count) ** 2 / count));
}

function resultOf(statistic: number, degreesOfFreedom: number): ChiSquareResult {
  if (degreesOfFreedom < 1) return { statistic, degreesOfFreedom, pValue: null, passed: null };
  const pValue = chiSquareTail(statistic, degreesOfFreedom);
  return { statistic, degreesOfFreedom, pValue, passed: pValue >= SIGNIFICANCE };
}

/** The chance of each tuple of `size` independent symbols, in the order of their numbers. */
function tupleChances(proportions: Float64Array, size: number): number[] {
  if (size === 0) return [1];
  return tupleChances(proportions, size - 1).flatMap((chance) => Array.from(proportions, (next) => chance * next));
}

function bitShares(bits: Uint8Array): Float64Array {
  const ones = sum(bits) / bits.length;
  return Float64Array.of(1 - ones, ones);
}

/** Bits are taken in the longest tuples of which even the rarest is expected 5 times. */
function independenceOfBits(bits: Uint8Array): ChiSquareResult {
  const shares = bitShares(bits);
  const tuplesOf = (size: number): number => Math.floor(bits.length / size);
  let size = LONGEST_BIT_TUPLE;
  while (size > 1 && Math.min(...shares) ** size * tuplesOf(size) < LEAST_EXPECTED) size--;
  const bins = ownBins(tupleChances(shares, size).map((chance) => chance * tuplesOf(size)));
  return resultOf(size === 1 ? 0 : pearson(bits, size, 2, bins), 2 ** size - 2);
}

export function independenceTest(sequence: Sequence): ChiSquareResult {
  const { symbols, distinctSymbols } = sequence;
  if (distinctSymbols === 2) return independenceOfBits(symbols);
  const bins = pooledBins(tupleChances(proportionsOf(sequence), 2).map((chance) => chance * (symbols.length >> 1)));
  const result = resultOf(pearson(symbols, 2, distinctSymbols, bins), bins.expected.length - distinctSymbols);
  // On few samples the bins pool many pairs, and the standard takes off too many degrees of freedom: 20,000 ideal bytes
  // mostly fail. So a failure then stands only if it would with none taken off.
  const mayBeShortness =
    symbols.length < STANDARD_SAMPLES && resultOf(result.statistic, bins.expected.length - 1).passed !== false;
  return result.passed === false && mayBeShortness ? { ...result, passed: null } : result;
}

/** Whether each tenth of the samples has the distribution of the whole. */
export function goodnessOfFitTest(sequence: Sequence): ChiSquareResult {
  const { symbols, distinctSymbols } = sequence;
  const length = Math.floor(symbols.length / PARTS);
  const expect = (shares: Float64Array): number[] => Array.from(shares, (share) => share * length);
  const bins =
    distinctSymbols === 2 ? ownBins(expect(bitShares(symbols))) : pooledBins(expect(proportionsOf(sequence)));
  const parts = range(PARTS).map((part) => symbols.subarray(part * length, (part + 1) * length));
  const statistic = sum(parts.map((part) => pearson(part, 1, distinctSymbols, bins)));
  return resultOf(statistic, (PARTS - 1) * (bins.expected.length - 1));
}
