// Predictors of the whole sample. The audit's own mostly guess a top byte, which says nothing of the noise below it.
import { mean } from '../math/numbers.ts';
import type { StreamShape } from '../predictors/predictor.ts';
import { type Score, scoreGuesses } from '../predictors/score.ts';
import type { Symbols } from '../sources/samples.ts';
import { burgWeights } from './burg.ts';
import { stepOf } from './grid.ts';

/** Reads only the `MEMORY` samples before `index`. It may be off by a constant, and by any multiple of the alphabet's size. */
type Forecast = (samples: Symbols, index: number) => number;

interface Forecaster {
  name: string;
  fit(learned: Symbols): Forecast;
}

export interface ForecastScore extends Score {
  name: string;
}

const MEMORY: number = 64;
const MOST_FITTED: number = 2 ** 16;
const MOST_FILTERED: number = 2 ** 14;
const MOST_VALIDATED: number = 2 ** 13;
const MOST_TESTED: number = 2 ** 17;
export const LEAST_FORECAST_SAMPLES: number = 4 * MEMORY;

/** Tones, and noise of limited bandwidth. */
function fitFilter(learned: Symbols): Forecast {
  const signal = Float64Array.from(learned.subarray(-MOST_FILTERED));
  const level = mean(signal);
  const weights = burgWeights(
    signal.map((value) => value - level),
    Math.min(MEMORY, signal.length >> 4),
  );
  return (samples, index) => {
    let forecast = level;
    for (let term = 0; term < weights.length; term++) forecast += weights[term] * (samples[index - 1 - term] - level);
    return forecast;
  };
}

/** Any sample that is a function of the one before, as in a chaotic map: between what followed the two nearest values. */
function fitMap(learned: Symbols): Forecast {
  const successors: Map<number, number> = new Map();
  for (let index = 1; index < learned.length; index++) successors.set(learned[index - 1], learned[index]);
  const seen = Uint32Array.from(successors.keys()).sort();
  const followers = seen.map((value) => successors.get(value) as number);
  return (samples, index) => {
    const value = samples[index - 1];
    let [low, high] = [0, seen.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (seen[middle] <= value) low = middle;
      else high = middle;
    }
    return followers[low] + ((followers[high] - followers[low]) * (value - seen[low])) / (seen[high] - seen[low] || 1);
  };
}

/** Simplest first, since the first of equals is named. */
const FORECASTERS: Forecaster[] = [
  { name: 'constant step', fit: () => (samples, index) => samples[index - 1] },
  { name: 'constant acceleration', fit: () => (samples, index) => 2 * samples[index - 1] - samples[index - 2] },
  { name: 'linear filter', fit: fitFilter },
  { name: 'previous sample', fit: fitMap },
];

function commonest(values: Float64Array | Symbols): { value: number; count: number } {
  const sorted = values.toSorted();
  let best = { value: 0, count: 0 };
  for (let start = 0, end = 0; start < sorted.length; start = end) {
    while (sorted[end] === sorted[start]) end++;
    if (end - start > best.count) best = { value: sorted[start], count: end - start };
  }
  return best;
}

/** Each forecaster is fitted to the first samples. The one that does best on the next is scored on those after them. */
export function scoreBestForecaster(samples: Symbols, { alphabetSize, bitsPerSample }: StreamShape): ForecastScore {
  const fitted = Math.min(MOST_FITTED, samples.length >> 2);
  const validated = fitted + Math.min(MOST_VALIDATED, fitted);
  const learned = samples.subarray(0, fitted);
  const step = stepOf(learned);
  const wrap = (value: number): number => value - alphabetSize * Math.floor(value / alphabetSize);
  const nearestValue = (forecast: number): number => learned[0] + step * Math.round((forecast - learned[0]) / step);

  const candidates = FORECASTERS.map(({ name, fit }) => {
    const forecast = fit(learned);
    const guess = (index: number): number => nearestValue(forecast(samples, index));
    const errors = new Float64Array(validated - fitted).map((_, at) => wrap(samples[fitted + at] - guess(fitted + at)));
    const { value: offset, count: hits } = commonest(errors);
    return { name, guess, offset, hits };
  });
  const { name, guess, offset } = candidates.reduce((best, other) => (other.hits > best.hits ? other : best));
  const unseen = samples.subarray(validated, validated + MOST_TESTED);
  const values = new Float64Array(unseen.length).map((_, at) => wrap(guess(validated + at) + offset));
  return { name, ...scoreGuesses(unseen, { part: { shift: 0, bits: bitsPerSample }, values }) };
}

/** The share of the samples that the commonest value takes. */
export function commonestShare(samples: Symbols): number {
  return commonest(samples).count / samples.length;
}
