// Runs the papers' networks under a budget of CPU time, for the `network-*` suites.

import { invalidArgument } from '../../src/core/error.ts';
import { attack } from '../../src/predictors/attack.ts';
import { createNetwork, NETWORKS, type Network } from '../../src/predictors/neural/papers/networks.ts';
import type { StreamShape } from '../../src/predictors/predictor.ts';
import { findPredictor } from '../../src/predictors/registry.ts';
import { type Score, scoreGuesses } from '../../src/predictors/score.ts';
import { type Congruence, congruential } from '../../src/sources/classic/congruential.ts';
import type { Symbols } from '../../src/sources/samples.ts';
import { cpuClock } from './cpu-clock.ts';
import { percent } from './report.ts';

export const BYTES: StreamShape = { bitsPerSample: 8, alphabetSize: 256, bitOrder: 'msb' };

export interface Trial {
  shape: StreamShape;
  /** Training and validation together. */
  learning: Uint8Array;
  test: Uint8Array;
  cpuSeconds: number;
  /** Validates at this interval, prints the result, and stops once the accuracy is `enough`. */
  watch?: { everySeconds: number; enough: number };
}

export interface Outcome extends Score {
  cpuSeconds: number;
  windowsTrained: number;
}

export function topBytes(congruence: Congruence, count: number, seed = 1n): Uint8Array {
  return new Uint8Array(count).map(congruential(congruence, seed));
}

export function sigmasAboveBlind({ accuracy, baseline, sigma }: Score): number {
  return (accuracy - baseline) / sigma;
}

export function describe(outcome: Outcome): string {
  const { accuracy, spread, baseline, cpuSeconds, windowsTrained } = outcome;
  const sigmas = sigmasAboveBlind(outcome);
  const band = sigmas > 5 ? 'above 5' : sigmas > 3 ? 'between 3 and 5' : 'below 3';
  const effort = `${windowsTrained.toLocaleString('en-US')} windows, ${cpuSeconds.toFixed(1)} CPU s`;
  return `${percent(accuracy)} ± ${percent(spread)} (blind ${percent(baseline)}, ${band} sigma; ${effort})`;
}

export function findNetwork(name: string): Network {
  const network = NETWORKS.find((candidate) => candidate.name === name);
  if (!network) throw invalidArgument('network', `one of ${NETWORKS.map((known) => known.name).join(', ')}`, name);
  return network;
}

/** Ctrl-C ends the training early, and what has been learned is still scored. */
export async function tryNetwork(name: string, { shape, learning, test, cpuSeconds, watch }: Trial): Promise<Outcome> {
  const predictor = await createNetwork(findNetwork(name), { shape, steps: Number.POSITIVE_INFINITY, seed: 0 });
  let [isInterrupted, looks, windowsTrained] = [false, 0, 0];
  const interrupt = (): void => {
    isInterrupted = true;
  };
  process.once('SIGINT', interrupt);

  const elapsed = cpuClock();
  let spent = 0;
  await predictor.learn(learning, (windows, validate) => {
    [windowsTrained, spent] = [windows, elapsed()];
    if (watch && spent >= (looks + 1) * watch.everySeconds) {
      looks++;
      const validation = validate();
      const result = `validation ${percent(validation.accuracy)}, loss ${validation.loss.toFixed(4)}`;
      console.log(`  ${spent.toFixed(0)} CPU s, ${windows.toLocaleString('en-US')} windows: ${result}`);
      if (validation.accuracy >= watch.enough) return false;
    }
    return spent < cpuSeconds && !isInterrupted;
  });
  process.off('SIGINT', interrupt);

  const score = scoreGuesses(test, await predictor.guess(test, 0));
  predictor.dispose();
  return { ...score, cpuSeconds: spent, windowsTrained };
}

/** As in the default audit. Its time includes the test, in which it goes on learning. */
export async function tryOnline(shape: StreamShape, samples: Symbols): Promise<Outcome> {
  const entry = findPredictor('online');
  const budget = entry.budget('standard', shape);
  const elapsed = cpuClock();
  const result = await attack(entry, samples, { shape, budget });
  return { ...result, cpuSeconds: elapsed(), windowsTrained: result.learnedSamples };
}
