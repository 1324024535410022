import { checkInteger } from '../arguments.ts';
import { invalidArgument } from '../error.ts';
import { checkNoMore } from './extra-arguments.ts';
import { random } from './random.ts';
import { fillInRuns, fillSingly, type NumberArray } from './runs.ts';
import type { WordSource } from './word-source.ts';

const { MAX_SAFE_INTEGER, MIN_SAFE_INTEGER } = Number;

/** Every shift keeps V8 in 32-bit integers. A remainder of doubles takes four times as long. */
const remainderOf = (word: number, range: number): number => ((word >>> 0) % (range >>> 0)) >>> 0;
/** Words in the last, incomplete lap of the range are drawn again. */
const isInWholeLap = (word: number, remainder: number, range: number): boolean =>
  (word - remainder) >>> 0 <= -range >>> 0;

/** Uniform in [0, range) for a range below 2^32. */
export function below(source: WordSource, range: number): number {
  for (;;) {
    const word = source.wordAt(source.claim(4));
    const remainder = remainderOf(word, range);
    if (isInWholeLap(word, remainder, range)) return remainder;
  }
}

function belowRun(
  view: DataView,
  at: number,
  from: number,
  to: number,
  target: NumberArray,
  min: number,
  firstRange: number,
  shrink: number,
): number {
  for (let index = from, range = (firstRange - shrink * from) | 0; index < to; index++, at += 4) {
    const word = view.getInt32(at, true);
    const remainder = remainderOf(word, range);
    if (!isInWholeLap(word, remainder, range)) return index;
    target[index] = min + remainder;
    range = (range - shrink) | 0;
  }
  return to;
}

/** Draws `count` values, `min` plus one below `firstRange`. Each range after it is `shrink` smaller. */
export function fillBelow(
  source: WordSource,
  target: NumberArray,
  count: number,
  min: number,
  firstRange: number,
  shrink: number,
): void {
  const drawOne = (index: number): number => min + below(source, firstRange - shrink * index);
  fillInRuns(
    source,
    target,
    drawOne,
    4,
    (view, at, from, to) => belowRun(view, at, from, to, target, min, firstRange, shrink),
    count,
  );
}

function belowWide(source: WordSource, range: number): number {
  for (;;) {
    const word = random(source) * 2 ** 53;
    // Much faster than `%`, and exact: the quotient is rounded by less than 1 / range.
    const lapStart = Math.floor(word / range) * range;
    if (lapStart <= 2 ** 53 - range) return word - lapStart;
  }
}

/** For ranges whose size a double cannot hold. They cover at least half of [-2^53, 2^53), so few draws miss. */
function betweenWidest(source: WordSource, min: number, max: number): number {
  for (;;) {
    const candidate = random(source) * 2 ** 53 - (source.wordAt(source.claim(4)) & 1) * 2 ** 53;
    if (candidate >= min && candidate < max) return candidate;
  }
}

function refuse(min: number, max: number, extra: unknown): never {
  checkNoMore('int(min, max)', extra);
  checkInteger('min', min, MIN_SAFE_INTEGER, MAX_SAFE_INTEGER);
  checkInteger('max', max, MIN_SAFE_INTEGER, MAX_SAFE_INTEGER);
  throw invalidArgument('max', `greater than min (${min}), since max is excluded`, max);
}

/** Uniform in [min, max), or in [0, bound) with one bound, as `randomInt` in node:crypto. */
export function int(source: WordSource, bound: number, upperBound?: number, extra?: unknown): number {
  const min = upperBound === undefined ? 0 : bound;
  const max = upperBound === undefined ? bound : upperBound;
  if (extra !== undefined || !Number.isSafeInteger(min) || !Number.isSafeInteger(max) || max <= min)
    refuse(min, max, extra);
  const range = max - min;
  if (range < 2 ** 32) return min + below(source, range);
  if (range === 2 ** 32) return min + (source.wordAt(source.claim(4)) >>> 0);
  return range <= MAX_SAFE_INTEGER ? min + belowWide(source, range) : betweenWidest(source, min, max);
}

export function fillInt(source: WordSource, target: NumberArray, bound: number, upperBound?: number): void {
  const [min, max] = upperBound === undefined ? [0, bound] : [bound, upperBound];
  if (max - min < 2 ** 32) fillBelow(source, target, target.length, min, max - min, 0);
  else fillSingly(target, () => int(source, min, max));
}
