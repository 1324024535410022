import { checkNoArguments } from './extra-arguments.ts';
import * as fractions from './fractions.ts';
import { fillInRuns, type NumberArray } from './runs.ts';
import type { WordSource } from './word-source.ts';

const { fractionOf } = fractions;

/** Uniform in [0, 1), with 53 random bits. */
export function random(source: WordSource, first?: unknown, second?: unknown, third?: unknown): number {
  if (first !== undefined || second !== undefined) checkNoArguments('random()', first, second, third);
  const at = source.claim(8);
  return fractionOf(source.wordAt(at), source.wordAt(at + 4));
}

/** A rough fraction with the rest of its bits. */
export function refineFraction(source: WordSource, rough: number): number {
  return rough - random(source) * 2 ** -32;
}

function randomRun(view: DataView, at: number, from: number, to: number, target: NumberArray): number {
  for (let index = from; index < to; index++, at += 8) {
    target[index] = fractionOf(view.getInt32(at, true), view.getInt32(at + 4, true));
  }
  return to;
}

export function fillRandom(source: WordSource, target: NumberArray): void {
  fillInRuns(
    source,
    target,
    () => random(source),
    8,
    (view, at, from, to) => randomRun(view, at, from, to, target),
  );
}
