import { checkNoArguments } from './extra-arguments.ts';
import { fillInRuns, type NumberArray } from './runs.ts';
import type { WordSource } from './word-source.ts';

/** One of the 2^53 multiples of 2^-53 in [0, 1). It leaves the 11 low bits of `high` unused. */
export function fractionOf(high: number, low: number): number {
  return (high >>> 11) * 2 ** -21 + (low >>> 0) * 2 ** -53;
}

export function uniform(source: WordSource): number {
  const at = source.claim(8);
  return fractionOf(source.wordAt(at), source.wordAt(at + 4));
}

/** The top 32 bits of a uniform number in (0, 1], rounded up. That mostly decides a test, on half of the bytes. */
export function roughFractionOf(word: number): number {
  return ((word >>> 0) + 1) * 2 ** -32;
}

/** The same number with the rest of its bits. */
export function refineFraction(source: WordSource, rough: number): number {
  return rough - uniform(source) * 2 ** -32;
}

export function random(source: WordSource, first?: unknown, second?: unknown, third?: unknown): number {
  if (first !== undefined || second !== undefined) checkNoArguments('random()', first, second, third);
  return uniform(source);
}

export function fillRandom(source: WordSource, target: NumberArray): void {
  fillInRuns(
    source,
    target,
    () => uniform(source),
    8,
    (view, at, from, to) => {
      for (let index = from; index < to; index++, at += 8) {
        target[index] = fractionOf(view.getInt32(at, true), view.getInt32(at + 4, true));
      }
      return to;
    },
  );
}
