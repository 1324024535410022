// Section 5.2.5: the length of the longest repeated substring.
import { sum } from '../../../math/numbers.ts';
import type { Sequence } from '../estimator.ts';
import { tupleCountsOf } from '../tuple-counts.ts';
import { proportionsOf, SIGNIFICANCE } from './chi-square.ts';

export interface LongestRepeatResult {
  length: number;
  /** The chance that two independent samples are equal. */
  collisionChance: number;
  /** The chance of a repeat this long. */
  pValue: number;
  passed: boolean;
}

export function longestRepeatTest(sequence: Sequence): LongestRepeatResult {
  const length = tupleCountsOf(sequence).longestRepeat;
  const collisionChance = sum(proportionsOf(sequence).map((share) => share ** 2));
  const substrings = sequence.symbols.length - length + 1;
  const pValue = -Math.expm1(((substrings * (substrings - 1)) / 2) * Math.log1p(-(collisionChance ** length)));
  return { length, collisionChance, pValue, passed: pValue >= SIGNIFICANCE };
}
