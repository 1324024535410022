import type { Look } from '../../check.ts';
import { goodnessOfFit } from '../counts/fit.ts';

/** How well counts fit equal chances. `subject` is what they count, in the plural. */
export function evenness(counts: number[], subject: string, describe: (index: number) => string): Look {
  return goodnessOfFit({ counts: Float64Array.from(counts), valuesBelow: (cell) => cell, describe }, subject);
}

/** The samples that would hold `wanted` records, if `samples` hold `count`. */
export function samplesFor(wanted: number, count: number, samples: number): number {
  return count >= wanted ? 0 : Math.ceil((samples * wanted) / count);
}
