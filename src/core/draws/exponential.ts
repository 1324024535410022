// By a ziggurat over exp(-x).
import { checkPositive } from '../arguments.ts';
import { log } from './elementary.ts';
import { checkOneArgument } from './extra-arguments.ts';
import * as fractions from './fractions.ts';
import { fillInRuns, type NumberArray } from './runs.ts';
import type { WordSource } from './word-source.ts';
import { buildZiggurat, type Ziggurat } from './ziggurat.ts';

const { fractionOf } = fractions;

const TAIL_START = 7.69711747013105;
const { widthOf, isInside, isTail, isOverhangUnder }: Ziggurat = buildZiggurat(
  TAIL_START,
  0.00045413435384149677,
  0.003949659822581557,
  (height) => -log(height),
);

/** For the 2.2% of points that lie past the end of the layer above. */
function settleOverhang(source: WordSource, high: number, x: number): number {
  // The tail has the shape of the whole.
  if (isTail(high)) return TAIL_START + standardExponential(source);
  return isOverhangUnder(source, high, x) ? x : standardExponential(source);
}

const pointOf = (high: number, low: number): number => fractionOf(high, low) * widthOf(high);

export function standardExponential(source: WordSource): number {
  const at = source.claim(8);
  const high = source.wordAt(at);
  const x = pointOf(high, source.wordAt(at + 4));
  return isInside(high, x) ? x : +settleOverhang(source, high, x);
}

export function exponential(source: WordSource, givenRate?: number, second?: unknown, third?: unknown): number {
  checkOneArgument('exponential(rate)', givenRate, second, third);
  const rate = givenRate === undefined ? 1 : givenRate;
  checkPositive('rate', rate);
  return standardExponential(source) / rate;
}

function exponentialRun(
  view: DataView,
  at: number,
  from: number,
  to: number,
  target: NumberArray,
  rate: number,
): number {
  for (let index = from; index < to; index++, at += 8) {
    const high = view.getInt32(at, true);
    const x = pointOf(high, view.getInt32(at + 4, true));
    if (!isInside(high, x)) return index;
    target[index] = x / rate;
  }
  return to;
}

export function fillExponential(source: WordSource, target: NumberArray, rate: number = 1): void {
  const drawOne = (): number => standardExponential(source) / rate;
  fillInRuns(source, target, drawOne, 8, (view, at, from, to) => exponentialRun(view, at, from, to, target, rate));
}
