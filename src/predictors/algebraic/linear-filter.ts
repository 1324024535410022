// Least-squares prediction of a signal from a few of its earlier values, chosen among thousands of lags.

import { loadKernel } from '../../kernels/load.ts';
import { mean } from '../../math/numbers.ts';
import type { Symbols } from '../../sources/samples.ts';

interface Kernel {
  MAX_SAMPLES: WebAssembly.Global;
  MAX_LAG: WebAssembly.Global;
  SIGNAL: WebAssembly.Global;
  SUMS: WebAssembly.Global;
  autocorrelate(sampleCount: number, longestLag: number): void;
}

export interface LinearFilter {
  mean: number;
  /** In the order chosen, which puts the most telling first. */
  lags: number[];
  weights: number[];
  /** The share of the variance that the filter accounts for. */
  explained: number;
}

const MAX_TERMS = 32;
/** Standard errors that a lag must stand out by. Among 2^16 idle lags, one does so in 25 streams. */
const SIGNIFICANCE = 5;
/** A lag with less of its variance left unexplained than this would only amplify rounding. */
const MIN_NOVELTY = 1e-5;

/** Forward selection: a Cholesky factor of the Toeplitz matrix grows by the most useful lag at each step. */
function selectLags(correlation: Float64Array, sampleCount: number): Omit<LinearFilter, 'mean'> {
  const lags: number[] = [];
  const factors: Float64Array[] = [];
  const unexplainedCovariance = correlation.slice();
  const novelty = new Float64Array(correlation.length).fill(1);
  while (lags.length < MAX_TERMS) {
    let best = 0;
    let bestGain = (SIGNIFICANCE ** 2 / sampleCount) * Math.max(novelty[0], MIN_NOVELTY);
    for (let lag = 1; lag < correlation.length; lag++) {
      const gain = unexplainedCovariance[lag] ** 2 / novelty[lag];
      if (novelty[lag] > MIN_NOVELTY && gain > bestGain) [best, bestGain] = [lag, gain];
    }
    if (best === 0) break;
    const factor = correlation.map((_, lag) => {
      const known = factors.reduce((sum, earlier) => sum + earlier[lag] * earlier[best], 0);
      return (correlation[Math.abs(lag - best)] - known) / Math.sqrt(novelty[best]);
    });
    factor.forEach((entry, lag) => {
      unexplainedCovariance[lag] -= entry * factor[0];
      novelty[lag] -= entry * entry;
    });
    lags.push(best);
    factors.push(factor);
  }
  const weights = lags.map(() => 0);
  for (let term = lags.length - 1; term >= 0; term--) {
    const later = weights.reduce((sum, weight, other) => sum + weight * factors[term][lags[other]], 0);
    weights[term] = (factors[term][0] - later) / factors[term][lags[term]];
  }
  return { lags, weights, explained: 1 - novelty[0] };
}

/** Undefined when no lag helps. It reads the last 2^19 samples at most. */
export function fitLinearFilter(learned: Symbols, longestLag: number): LinearFilter | undefined {
  const kernel = loadKernel<Kernel>('autocorrelation');
  const samples = Float64Array.from(learned.subarray(-kernel.MAX_SAMPLES.value));
  const level = mean(samples);
  const reach = samples.reduce((most, sample) => Math.max(most, Math.abs(sample - level)), 0);
  if (reach === 0) return undefined;
  const scale = (2 ** 15 - 1) / reach;
  new Int16Array(kernel.memory.buffer, kernel.SIGNAL.value).set(
    samples.map((sample) => Math.round((sample - level) * scale)),
  );
  const lagCount = Math.min(longestLag, kernel.MAX_LAG.value, samples.length >> 2);
  kernel.autocorrelate(samples.length, lagCount);
  const sums = new Float64Array(kernel.memory.buffer, kernel.SUMS.value, lagCount + 1);
  const selected = selectLags(
    sums.map((sum) => sum / sums[0]),
    samples.length,
  );
  return selected.lags.length === 0 ? undefined : { ...selected, mean: level };
}
