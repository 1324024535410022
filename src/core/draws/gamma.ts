// Marsaglia and Tsang, "A simple method for generating gamma variables" (ACM TOMS 26(3), 2000).
import { checkPositive } from '../arguments.ts';
import { exp, log } from './elementary.ts';
import { standardExponential } from './exponential.ts';
import { checkNoMore } from './extra-arguments.ts';
import * as fractions from './fractions.ts';
import { FIRST_NORMAL_TRY, standardNormal } from './normal.ts';
import { refineFraction } from './random.ts';
import { fillInRuns, fillSingly, type NumberArray } from './runs.ts';
import type { WordSource } from './word-source.ts';

const { roughFractionOf } = fractions;
const { pointOf: normalPointOf, isSettled: isNormalSettled } = FIRST_NORMAL_TRY;

// For a shape from 1, a value is d (1 + y)^3, where d is the shape less 1/3 and y is normal. It is kept with a chance near 1.
const dOf = (shape: number): number => shape - 1 / 3;
const deviationOfY = (d: number): number => 1 / 3 / Math.sqrt(d);
const gammaAt = (d: number, y: number): number => d * ((1 + y) * (1 + y) * (1 + y));

/** The chance to be dropped is at most 3 d y^4 / (4 min(1, 1 + y)), by the remainder of the logarithm's series. */
function isSurelyKept(d: number, y: number, rough: number): boolean {
  return (1 - rough) * (1 + 0.5 * (y - Math.abs(y))) > 0.75 * d * (y * y) * (y * y);
}

function isKept(source: WordSource, d: number, y: number, rough: number): boolean {
  return y > -1 && log(refineFraction(source, rough)) / 3 < d * (log(1 + y) - y * (1 - y * (1 / 2 - y / 3)));
}

function unitGamma(source: WordSource, shape: number): number {
  const d = dOf(shape);
  for (;;) {
    const y = standardNormal(source) * deviationOfY(d);
    const rough = roughFractionOf(source.wordAt(source.claim(4)));
    if (isSurelyKept(d, y, rough) || isKept(source, d, y, rough)) return gammaAt(d, y);
  }
}

// A gamma of a shape below 1 is one of shape + 1, times exp(-E / shape) for an exponential E. That factor underflows
// for tiny shapes, so it stays a logarithm for as long as it can.
const raised = (shape: number): number => (shape < 1 ? shape + 1 : shape);

export function gamma(source: WordSource, shape: number, scale: number = 1, extra?: unknown): number {
  checkNoMore('gamma(shape, scale)', extra);
  checkPositive('shape', shape);
  checkPositive('scale', scale);
  const value = unitGamma(source, raised(shape));
  if (shape >= 1) return value * scale;
  const shrink = standardExponential(source) / shape;
  return shrink < 600 ? value * exp(-shrink) * scale : value * exp(log(scale) - shrink);
}

function gammaRun(
  view: DataView,
  at: number,
  from: number,
  to: number,
  target: NumberArray,
  shape: number,
  scale: number,
): number {
  const d = dOf(shape);
  const deviation = deviationOfY(d);
  for (let index = from; index < to; index++, at += 12) {
    const high = view.getInt32(at, true);
    const x = normalPointOf(high, view.getInt32(at + 4, true));
    const rough = roughFractionOf(view.getInt32(at + 8, true));
    if (!isNormalSettled(high, x) || !isSurelyKept(d, x * deviation, rough)) return index;
    target[index] = gammaAt(d, x * deviation) * scale;
  }
  return to;
}

export function fillGamma(source: WordSource, target: NumberArray, shape: number, scale: number = 1): void {
  const drawOne = (): number => gamma(source, shape, scale);
  if (shape < 1) fillSingly(target, drawOne);
  else
    fillInRuns(source, target, drawOne, 12, (view, at, from, to) => gammaRun(view, at, from, to, target, shape, scale));
}

/** X / (X + Y), for gammas of the shapes `a` and `b`. */
export function beta(source: WordSource, a: number, b: number, extra?: unknown): number {
  checkNoMore('beta(a, b)', extra);
  checkPositive('a', a);
  checkPositive('b', b);
  const x = unitGamma(source, raised(a));
  const y = unitGamma(source, raised(b));
  const least = Math.min(a, b);
  // Halved, since the sum could overflow.
  if (least >= 1) return x / 2 / (x / 2 + y / 2);
  // Divided by the smaller shape only after the subtraction, or both terms could be infinite.
  const shrinkX = a < 1 ? standardExponential(source) * (least / a) : 0;
  const shrinkY = b < 1 ? standardExponential(source) * (least / b) : 0;
  const logOdds = log(x) - log(y) + (shrinkY - shrinkX) / least;
  const smallerOdds = exp(-Math.abs(logOdds));
  return (logOdds < 0 ? smallerOdds : 1) / (1 + smallerOdds);
}

export function fillBeta(source: WordSource, target: NumberArray, a: number, b: number): void {
  fillSingly(target, () => beta(source, a, b));
}
