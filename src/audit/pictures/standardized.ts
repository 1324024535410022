import { mean as meanOf } from '../../math/numbers.ts';
import type { Symbols } from '../../sources/samples.ts';

export interface Standardized {
  mean: number;
  deviation: number;
  /** With mean 0 and variance 1. */
  signal: Float64Array;
}

/** Undefined if the samples never vary. */
export function standardized(symbols: Symbols): Standardized | undefined {
  const values = new Float64Array(symbols);
  const mean = meanOf(values);
  const deviation = Math.sqrt(meanOf(values.map((value) => (value - mean) ** 2)));
  return deviation === 0 ? undefined : { mean, deviation, signal: values.map((value) => (value - mean) / deviation) };
}
