import { checkNoArguments } from './extra-arguments.ts';
import type { WordSource } from './word-source.ts';

/** Uniform over the 2^53 multiples of 2^-53 in [0, 1). */
export function uniform(source: WordSource): number {
  const at = source.claim(8);
  return (source.wordAt(at) >>> 11) * 2 ** -21 + (source.wordAt(at + 4) >>> 0) * 2 ** -53;
}

export function random(source: WordSource, first?: unknown, second?: unknown, third?: unknown): number {
  checkNoArguments('random()', first, second, third);
  return uniform(source);
}
