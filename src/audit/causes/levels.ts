import type { Symbols } from '../../sources/samples.ts';

/** Between cumulative distributions. A sine wave is 0.105 from flat, and a bell 0.2 or more. */
const FLAT_DISTANCE = 0.04;

/** A value that came, and how often. */
export interface Level {
  value: number;
  count: number;
  /** Of the samples, at this value or below. */
  shareUpTo: number;
}

export function levelsOf(symbols: Symbols, lowestValue: number): Level[] {
  const sorted = symbols.toSorted();
  const levels: Level[] = [];
  for (let start = 0, end = 1; end <= sorted.length; end++) {
    if (sorted[end] === sorted[start]) continue;
    levels.push({ value: lowestValue + sorted[start], count: end - start, shareUpTo: end / sorted.length });
    start = end;
  }
  return levels;
}

/** Whether the values are spread evenly between their extremes, as a generator's are and a raw signal's are not. Bits may be either. */
export function isFlat(levels: Level[]): boolean {
  const lowest = levels[0].value;
  const span = levels[levels.length - 1].value - lowest + 1;
  return (
    levels.length > 2 &&
    levels.every(({ value, shareUpTo }) => Math.abs(shareUpTo - (value - lowest + 1) / span) < FLAT_DISTANCE)
  );
}
