// Floats in [0, 1), as generators give them. A sample is as fine as the floats are, and no finer.
import { range } from '../../../math/numbers.ts';
import { counted, figure } from '../../figures.ts';
import type { Reading } from '../reading.ts';
import { inferredAlphabet } from './alphabet.ts';
import { type Scale, scaleOf } from './scale.ts';
import type { Survey } from './survey.ts';

/** More places than these tell apart more values than a sample holds. */
const MOST_PLACES = 9;
/** In units of the last place: what parsing and scaling may be off by. */
const ROUNDING = 1e-5;
/** So many values fit a grid that is at least 4 times coarser than their digits by chance less than once in 10^9. */
const LEAST_VALUES_FOR_GRID = 16;
/** A single-precision float has this many bits. */
const SINGLE_BITS = 24;

/** Generators that divide an integer by a constant, the coarsest first: the constant, and the values that come. */
const DIVISIONS: [divisor: number, levelCount: number][] = [
  [2 ** 23, 2 ** 23],
  [2 ** 24, 2 ** 24],
  [2 ** 31, 2 ** 31],
  [2 ** 31 - 1, 2 ** 31],
  [2 ** 32, 2 ** 32],
  [2 ** 32 - 1, 2 ** 32],
];

export interface UnitLevels {
  count: number;
  /** Completes "Floats from 0 to 1, ...". */
  reason: string;
  levelOf(value: number): number;
}

function isNearWhole(value: number, tolerance: number): boolean {
  return Math.abs(value - Math.round(value)) <= tolerance;
}

/** Infinite for more than `most`. Small values are left out, since %g gives them more places. */
function printedPlaces(values: number[], most: number): number {
  const large = values.filter((value) => value >= 0.1);
  const telling = large.length > 0 ? large : values;
  const fits = (places: number): boolean =>
    telling.every((value) => isNearWhole(value * 10 ** places, ROUNDING * 10 ** Math.max(0, places - MOST_PLACES)));
  return range(most + 1).find(fits) ?? Number.POSITIVE_INFINITY;
}

/** Rounding leaves 0 and 1 half a share each, so together they are one level. */
function rounded(
  count: number,
  divisor: number,
  reason: string,
  convert: (value: number) => number = Number,
): UnitLevels {
  const levelOf = (value: number): number => {
    const level = Math.round(convert(value) * divisor);
    return level === count ? 0 : level;
  };
  return { count, reason, levelOf };
}

/** `values` are the different ones that came, or the first of them. */
export function findUnitLevels({ lowest, highest }: Survey, values: number[]): UnitLevels | undefined {
  if (lowest.value < 0 || highest.value > 1) return undefined;
  // Up to 12 places still round a 32-bit generator's values visibly.
  const places = printedPlaces(values, MOST_PLACES + 3);
  const error = 0.5 * 10 ** -places + 2 * Number.EPSILON;
  if (values.length >= LEAST_VALUES_FOR_GRID) {
    const isOnGrid = (divisor: number): boolean =>
      8 * error * divisor < 1 && values.every((value) => isNearWhole(value * divisor, error * divisor));
    const [divisor, count] = DIVISIONS.find(([each]) => isOnGrid(each)) ?? [];
    if (divisor && count) return rounded(count, divisor, `made from ${Math.log2(count)}-bit integers`);
    // From 0.5 up, a single is printed with 7 places where those tell it from its neighbours, and otherwise with 8.
    const singleError = places <= MOST_PLACES ? 0.5e-8 + Number.EPSILON : error;
    const isSingle = (value: number): boolean =>
      value < 0.5 || Math.abs(Math.fround(value) - value) <= singleError || isNearWhole(value * 1e7, ROUNDING);
    if (
      places > 7 &&
      values.every(isSingle) &&
      values.filter((value) => value >= 0.5).length >= LEAST_VALUES_FOR_GRID
    ) {
      return rounded(2 ** SINGLE_BITS, 2 ** SINGLE_BITS, 'of single precision', Math.fround);
    }
  }
  if (places <= MOST_PLACES) return rounded(10 ** places, 10 ** places, `written to ${counted(places, 'place')}`);
  // Rounding to 10 or more places makes finer steps uneven.
  const count = 2 ** Math.min(32, Math.floor((places - 3) * Math.log2(10)));
  return { count, reason: 'by their top bits', levelOf: (value) => Math.min(Math.floor(value * count), count - 1) };
}

export function unitScale({ count, reason, levelOf }: UnitLevels, { notes }: Reading): Scale {
  notes.push(`Read floats from 0 to 1, ${reason}, as ${figure(count)} levels.`);
  return scaleOf(inferredAlphabet(count), levelOf, (value) => value >= 0 && value <= 1);
}
