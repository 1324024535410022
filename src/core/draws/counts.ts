import { checkInteger, checkNumber } from '../arguments.ts';
import { type CountSampler, countSampler } from './count-samplers.ts';
import { checkNoMore, checkOneArgument } from './extra-arguments.ts';
import type { NumberArray } from './runs.ts';
import type { WordSource } from './word-source.ts';

/** Keeps every count a safe integer. */
const LARGEST_MEAN: number = 2 ** 52;
const KEPT_SAMPLERS = 8;

interface KeptSampler {
  mean: number;
  trials: number;
  chance: number;
  sampler: CountSampler;
}

/** Those of the latest parameters, since a model often draws with a few in turn. They save time, and change no value. */
const kept: KeptSampler[] = [];
let oldest = 0;

function keepSampler(mean: number, trials: number, chance: number): CountSampler {
  const sampler = countSampler(mean, trials, chance);
  kept[oldest] = { mean, trials, chance, sampler };
  oldest = (oldest + 1) % KEPT_SAMPLERS;
  return sampler;
}

function samplerFor(mean: number, trials: number, chance: number): CountSampler {
  for (let index = 0; index < kept.length; index++) {
    const entry = kept[index];
    if (entry.mean === mean && entry.trials === trials && entry.chance === chance) return entry.sampler;
  }
  return keepSampler(mean, trials, chance);
}

/** Counts whichever of success and failure is rarer. */
function rarerOutcomes(trials: number, chance: number): CountSampler {
  const rarer = Math.min(chance, 1 - chance);
  return samplerFor(trials * rarer, trials, rarer);
}

export function poisson(source: WordSource, mean: number, second?: unknown, third?: unknown): number {
  checkOneArgument('poisson(mean)', mean, second, third);
  checkNumber('mean', mean, 0, LARGEST_MEAN);
  return samplerFor(mean, Number.POSITIVE_INFINITY, 0).draw(source);
}

export function binomial(source: WordSource, trials: number, chance: number, extra?: unknown): number {
  checkNoMore('binomial(trials, chance)', extra);
  checkInteger('trials', trials, 0, Number.MAX_SAFE_INTEGER);
  checkNumber('chance', chance, 0, 1);
  const count = rarerOutcomes(trials, chance).draw(source);
  return chance > 0.5 ? trials - count : count;
}

export function fillPoisson(source: WordSource, target: NumberArray, mean: number): void {
  samplerFor(mean, Number.POSITIVE_INFINITY, 0).fill(source, target);
}

export function fillBinomial(source: WordSource, target: NumberArray, trials: number, chance: number): void {
  rarerOutcomes(trials, chance).fill(source, target);
  if (chance > 0.5) for (let index = 0; index < target.length; index++) target[index] = trials - target[index];
}
