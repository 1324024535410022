// By a ziggurat over exp(-x^2 / 2). No spare value is kept that would outlive a seek.
import { invalidArgument } from '../error.ts';
import { exp, log } from './elementary.ts';
import { checkTwoArguments } from './extra-arguments.ts';
import { random } from './random.ts';
import { fillInRuns, type NumberArray } from './runs.ts';
import type { WordSource } from './word-source.ts';
import { buildZiggurat, type Ziggurat } from './ziggurat.ts';

const TAIL_START = 3.654152885361009;
const { widthOf, isInside, isTail, isOverhangUnder }: Ziggurat = buildZiggurat(
  TAIL_START,
  0.0012602859304985975,
  0.004928673233974655,
  (height) => Math.sqrt(-2 * log(height)),
);

function tail(source: WordSource): number {
  for (;;) {
    const excess = -log(1 - random(source)) / TAIL_START;
    if (-2 * log(1 - random(source)) > excess * excess) return TAIL_START + excess;
  }
}

/** For the 1.5% of points that lie past the end of the layer above. */
function settleOverhang(source: WordSource, high: number, x: number): number {
  if (isTail(high)) return Math.sign(x) * tail(source);
  return isOverhangUnder(source, high, Math.abs(x)) ? x : standardNormal(source);
}

const pointOf = (high: number, low: number): number =>
  ((high >> 10) * 2 ** -21 + (low >>> 0) * 2 ** -53) * widthOf(high);
const isSettled = (high: number, x: number): boolean => isInside(high, Math.abs(x));

/** For the runs of draws that start with a normal one. */
export const FIRST_NORMAL_TRY = { pointOf, isSettled };

export function standardNormal(source: WordSource): number {
  const at = source.claim(8);
  const high = source.wordAt(at);
  const x = pointOf(high, source.wordAt(at + 4));
  // The plus tells V8 that this is a number, or it would box the other branch too.
  return isSettled(high, x) ? x : +settleOverhang(source, high, x);
}

function checkMeanAndDeviation(meanName: string, mean: number, deviationName: string, deviation: number): void {
  if (!Number.isFinite(mean)) throw invalidArgument(meanName, 'a finite number', mean);
  if (!Number.isFinite(deviation) || deviation < 0) {
    throw invalidArgument(deviationName, 'a finite number from 0', deviation);
  }
}

export function normal(source: WordSource, givenMean?: number, deviation: number = 1, extra?: unknown): number {
  checkTwoArguments('normal(mean, deviation)', givenMean, deviation, extra);
  const mean = givenMean === undefined ? 0 : givenMean;
  checkMeanAndDeviation('mean', mean, 'deviation', deviation);
  return mean + deviation * standardNormal(source);
}

/** `mu` and `sigma` are the mean and the deviation of its logarithm. */
export function logNormal(source: WordSource, givenMu?: number, sigma: number = 1, extra?: unknown): number {
  checkTwoArguments('logNormal(mu, sigma)', givenMu, sigma, extra);
  const mu = givenMu === undefined ? 0 : givenMu;
  checkMeanAndDeviation('mu', mu, 'sigma', sigma);
  return exp(mu + sigma * standardNormal(source));
}

function normalRun(
  view: DataView,
  at: number,
  from: number,
  to: number,
  target: NumberArray,
  mean: number,
  deviation: number,
): number {
  for (let index = from; index < to; index++, at += 8) {
    const high = view.getInt32(at, true);
    const x = pointOf(high, view.getInt32(at + 4, true));
    if (!isSettled(high, x)) return index;
    target[index] = mean + deviation * x;
  }
  return to;
}

export function fillNormal(source: WordSource, target: NumberArray, mean: number = 0, deviation: number = 1): void {
  const drawOne = (): number => mean + deviation * standardNormal(source);
  fillInRuns(source, target, drawOne, 8, (view, at, from, to) =>
    normalRun(view, at, from, to, target, mean, deviation),
  );
}

export function fillLogNormal(source: WordSource, target: NumberArray, mu?: number, sigma?: number): void {
  fillNormal(source, target, mu, sigma);
  for (let index = 0; index < target.length; index++) target[index] = exp(target[index]);
}
