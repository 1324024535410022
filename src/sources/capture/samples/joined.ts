// A lost line break joins two numbers into one. It would widen the range, and the source would seem to have stuck bits.
import { range, sum } from '../../../math/numbers.ts';
import { badCapture } from '../reading.ts';
import { bitsToHold, MOST_SAMPLE_BITS } from './alphabet.ts';
import type { Survey } from './survey.ts';

const LEAST_VALUES = 50;
const MOST_SHARE_JOINED = 0.01;
/** A joined value is at least this many times the highest true one. */
const LEAST_LEAP = 1.5;
/** Of the range. A mean that is further from the middle shows a long tail, as timings have, whose outliers are true. */
const MOST_SKEW = 0.15;

function partsOf(value: number, lowest: number, highest: number): string[] | undefined {
  const digits = `${value}`;
  const isSample = (part: string): boolean =>
    /^(0|[1-9]\d*)$/.test(part) && Number(part) >= lowest && Number(part) <= highest;
  return range(digits.length)
    .map((cut) => [digits.slice(0, cut), digits.slice(cut)])
    .find((parts) => parts.every(isSample));
}

/** Refuses decimal integers of which a few lie far above the rest, if each of those spells two of the rest. */
export function refuseJoined(survey: Survey): void {
  const { firstValues, peaks, lowest, highest } = survey;
  if (firstValues.length < LEAST_VALUES || lowest.value < 0 || survey.firstFraction || !survey.isExact()) return;
  // A first value that counts the rest gets this far only if --skip has said that it is a sample.
  if (highest.value === firstValues[0] && highest.value === survey.count - 1) return;
  const sorted = Float64Array.from(firstValues).sort();
  const limit = LEAST_LEAP * sorted[Math.floor((1 - MOST_SHARE_JOINED) * sorted.length) - 1];
  if (highest.value <= limit) return;

  const usual = firstValues.filter((value) => value <= limit);
  const seen = [...firstValues, ...peaks];
  const top = Math.max(...seen.filter((value) => value <= limit));
  const hasTail = Math.abs(sum(usual) / usual.length - (lowest.value + top) / 2) > MOST_SKEW * (top - lowest.value);
  const isJoined = (value: number): boolean =>
    value > LEAST_LEAP * top && partsOf(value, lowest.value, top) !== undefined;
  if (hasTail || !isJoined(highest.value) || !seen.every((value) => value <= limit || isJoined(value))) return;
  const bits = bitsToHold(highest.value + 1);
  throw badCapture(
    `${highest.place}: ${highest.value} is far above the other values, and looks like ${partsOf(highest.value, lowest.value, top)?.join(' and ')} ` +
      `with the break between them lost. Part or remove them, or give ${bits > MOST_SAMPLE_BITS ? `--low-bits ${bitsToHold(top + 1)}` : `--bits ${bits}`} if it is a true sample`,
  );
}
