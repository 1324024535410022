import { checkInteger } from '../arguments.ts';
import { invalidArgument } from '../error.ts';
import { checkNoMore } from './extra-arguments.ts';
import { uniform } from './random.ts';
import type { WordSource } from './word-source.ts';

const { MAX_SAFE_INTEGER, MIN_SAFE_INTEGER } = Number;

/** Uniform in [0, range) for a range below 2^32. Words in the last, incomplete lap of the range are drawn again. */
export function below(source: WordSource, range: number): number {
  for (;;) {
    const word = source.wordAt(source.claim(4));
    // Every shift keeps V8 in 32-bit integers. A remainder of doubles takes four times as long.
    const remainder = ((word >>> 0) % (range >>> 0)) >>> 0;
    if ((word - remainder) >>> 0 <= -range >>> 0) return remainder;
  }
}

function belowWide(source: WordSource, range: number): number {
  for (;;) {
    const word = uniform(source) * 2 ** 53;
    // Much faster than `%`, and exact: the quotient is rounded by less than 1 / range.
    const lapStart = Math.floor(word / range) * range;
    if (lapStart <= 2 ** 53 - range) return word - lapStart;
  }
}

/** For ranges whose size a double cannot hold. They cover at least half of [-2^53, 2^53), so few draws miss. */
function betweenWidest(source: WordSource, min: number, max: number): number {
  for (;;) {
    const candidate = uniform(source) * 2 ** 53 - (source.wordAt(source.claim(4)) & 1) * 2 ** 53;
    if (candidate >= min && candidate < max) return candidate;
  }
}

/** Uniform in [min, max), or in [0, bound) with one bound, as `randomInt` in node:crypto. */
export function int(source: WordSource, bound: number, upperBound?: number, extra?: unknown): number {
  checkNoMore('int(min, max)', extra);
  const min = upperBound === undefined ? 0 : bound;
  const max = upperBound === undefined ? bound : upperBound;
  checkInteger('min', min, MIN_SAFE_INTEGER, MAX_SAFE_INTEGER);
  checkInteger('max', max, MIN_SAFE_INTEGER, MAX_SAFE_INTEGER);
  if (max <= min) throw invalidArgument('max', `greater than min (${min}), since max is excluded`, max);
  const range = max - min;
  if (range < 2 ** 32) return min + below(source, range);
  if (range === 2 ** 32) return min + (source.wordAt(source.claim(4)) >>> 0);
  return range <= MAX_SAFE_INTEGER ? min + belowWide(source, range) : betweenWidest(source, min, max);
}
