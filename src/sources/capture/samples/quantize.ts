import { counted } from '../../figures.ts';
import { badCapture, type Reading } from '../reading.ts';
import { alphabetOfWidth } from './alphabet.ts';
import type { Grid } from './grid.ts';
import { type Scale, scaleOf } from './scale.ts';
import type { Survey } from './survey.ts';
import type { UnitLevels } from './unit.ts';

/** A uniform source leaves a gap of this many mean gaps at an end of its range once in e^20 captures. */
const WIDEST_END_GAP = 20;
/** With fewer values, a gap that wide is over 2% of the range. */
const LEAST_VALUES_FOR_WHOLE_RANGE = 1000;

type Range = [start: number, end: number];

/**
 * From 0 to a power of two, if the values come as near to both as uniform draws do. Then the steps are the
 * generator's own top bits, as for floats in [0, 1) and 64-bit words; steps a little off would hide its rule.
 */
function wholeRange({ lowest: { value: least }, highest: { value: greatest }, count }: Survey): Range | undefined {
  const top = 2 ** Math.ceil(Math.log2(greatest));
  const gap = (WIDEST_END_GAP * top) / count;
  return count >= LEAST_VALUES_FOR_WHOLE_RANGE && least >= 0 && least < gap && top - greatest < gap
    ? [0, top]
    : undefined;
}

/** A step for each level of a grid, if there are enough. Finer steps would leave gaps that the source does not have. */
function rangeOfGrid({ lowest, highest }: Survey, bits: number, { step }: Grid): Range | undefined {
  const start = lowest.value - step / 2;
  const end = start + step * 2 ** bits;
  return highest.value < end ? [start, end] : undefined;
}

/**
 * Whether 2^bits steps would hold such unequal numbers of the floats' own levels that this many samples could show it.
 * A step is off by at most half a level on average, which adds samples · (steps / levels)² / 4 to Pearson's statistic.
 */
export function wouldBeUneven({ count: levelCount }: UnitLevels, bits: number, { count }: Survey): boolean {
  const stepCount = 2 ** bits;
  return levelCount % stepCount !== 0 && (levelCount < stepCount || (count * (stepCount / levelCount) ** 2) / 4 > 1);
}

export function quantizedScale(survey: Survey, bits: number, grid: Grid | undefined, { notes }: Reading): Scale {
  const [start, end] = (grid && rangeOfGrid(survey, bits, grid)) ??
    wholeRange(survey) ?? [survey.lowest.value, survey.highest.value];
  if (!Number.isFinite(end - start)) throw badCapture(`${survey.highest.place}: ${end} is too large`);
  const ends = [start, end].map((each) => Number(each.toPrecision(12))).join(' to ');
  const stepCount = 2 ** bits;
  notes.push(`Divided the range of the values, ${ends}, into ${counted(stepCount, 'equal step')}.`);
  const span = end - start || 1;
  // A value that comes after the survey of a pipe may lie beyond the range, and joins the step at its end.
  const stepOf = (value: number): number =>
    Math.max(0, Math.min(Math.floor(((value - start) / span) * stepCount), stepCount - 1));
  return scaleOf(alphabetOfWidth(bits, false), stepOf, () => true);
}
