// An oscilloscope saves its converter's codes as volts. Equal steps of any other size would merge codes or leave gaps.
import { median } from '../../../math/numbers.ts';
import type { Symbols } from '../../samples.ts';
import { type Batch, badCapture, type Reading } from '../reading.ts';
import { QUANTIZE_ADVICE, type Scale } from './scale.ts';
import type { Survey } from './survey.ts';

/** In steps. Volts are printed with few digits. */
const MOST_ROUNDING: number = 1 / 3;
/** Values that seldom repeat show no grid. */
const LEAST_SAMPLES_A_LEVEL = 4;
/** A 16-bit converter's. */
const MOST_LEVELS: number = 2 ** 16;
/** A 24-bit converter's, of which a quiet signal shows few. */
const MOST_STEPS: number = 2 ** 24;

/** A signal further from zero than this many of its own spans sits on an offset. */
const LEAST_OFFSET_IN_SPANS = 1.5;

export interface Grid {
  step: number;
  /** The level that has the code 0. */
  origin: number;
}

function isOnGrid(value: number, { step, origin }: Grid): boolean {
  const position = (value - origin) / step;
  return Math.abs(position - Math.round(position)) <= MOST_ROUNDING;
}

/** The different values of a capture, for as long as they are few enough to be a converter's. */
export class Levels {
  readonly #seen: Set<number> = new Set();

  get areTooMany(): boolean {
    return this.#seen.size > MOST_LEVELS;
  }

  get values(): number[] {
    return [...this.#seen].filter(Number.isFinite);
  }

  add({ values }: Batch): void {
    for (let index = 0; index < values.length && !this.areTooMany; index++) this.#seen.add(values[index]);
  }

  /** From every level of the capture, since a quiet opening may show only two that lie many steps apart. */
  findGrid({ count }: Survey): Grid | undefined {
    const levels = this.values.sort((a, b) => a - b);
    if (this.areTooMany || levels.length < 2 || count < LEAST_SAMPLES_A_LEVEL * levels.length) return undefined;

    const gaps = levels.slice(1).map((level, index) => level - levels[index]);
    // The lower of the middle two.
    const usualGap = -median(gaps.map((gap) => -gap));
    // One gap is too rough a measure for thousands of steps, but it can count the steps in each other gap.
    const stepCount = gaps.reduce((sum, gap) => sum + Math.max(1, Math.round(gap / usualGap)), 0);
    const span = levels[levels.length - 1] - levels[0];
    const step = span / stepCount;
    // Counted from zero, a signal on a large offset would get top bits that seem stuck.
    const middle = levels[0] + span / 2;
    const centre = Math.abs(middle) > LEAST_OFFSET_IN_SPANS * span ? middle : 0;
    const grid = { step, origin: levels[0] + step * Math.round((centre - levels[0]) / step) };
    return stepCount <= MOST_STEPS && levels.every((level) => isOnGrid(level, grid)) ? grid : undefined;
  }
}

export function codeOf(value: number, { step, origin }: Grid): number {
  return Math.round((value - origin) / step);
}

/** Reads volts as codes, which then have the scale `ofCodes`, like any integers. */
export function gridScale(grid: Grid, ofCodes: Scale, { notes }: Reading): Scale {
  const { step, origin } = grid;
  const offset = Math.abs(origin) < step ? '' : `, with ${Number(origin.toPrecision(6))} as 0`;
  notes.push(`The values lie ${Number(step.toPrecision(4))} apart. Read them as a converter's codes${offset}.`);
  function toSymbols({ values }: Batch): Symbols {
    const codes = new Int32Array(values.length);
    for (let index = 0; index < values.length; index++) {
      if (!isOnGrid(values[index], grid))
        throw badCapture(`${values[index]} falls between the steps of the earlier values. ${QUANTIZE_ADVICE}`);
      codes[index] = codeOf(values[index], grid);
    }
    return ofCodes.toSymbols({ values: codes });
  }
  return { alphabet: ofCodes.alphabet, holds: (value) => ofCodes.holds(codeOf(value, grid)), toSymbols };
}
