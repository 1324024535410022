// A comma may part two numbers, a number's thousands, or its whole part from its fraction.
import { shareOf } from '../../../tallies.ts';
import type { ReadingOptions } from '../../options.ts';
import { quoted } from '../../quoted.ts';
import { badCapture } from '../../reading.ts';
import { LEAST_FOR_PATTERN, lineNumber, splitAll } from '../lines.ts';
import { NUMBER } from './kind.ts';

/** In a list that commas part, far fewer of the pieces between blanks are one number. */
const LEAST_SHARE_OF_NUMBERS = 0.9;

/** Only a fraction opens with a needless zero, and only a fraction is minus zero. */
export function hasDecimalCommas(lines: string[]): boolean {
  const values = splitAll(lines, /[\s;"]+/);
  const isTelling = (value: string): boolean => /,0\d|^[-−]0,|,\d+e/i.test(value);
  return shareOf(values, (value) => NUMBER.test(value)) >= LEAST_SHARE_OF_NUMBERS && values.some(isTelling);
}

/** 17,920 would be read as two numbers, and 17.920 as a fraction. */
export function refuseThousandsMarks(lines: string[], options: ReadingOptions): void {
  const values = splitAll(lines, /[\s;"]+/);
  const grouped = values.filter((value) => /^-?[1-9]\d{0,2}([.,']\d{3})+$/.test(value));
  const bare = values.filter((value) => /^-?\d{1,3}$/.test(value));
  const hasTwoMarks = grouped.some((value) => /[.,]0\d\d[.,]|\.\d+\./.test(value));
  if (grouped.length < LEAST_FOR_PATTERN || grouped.length + bare.length < values.length) return;
  if (bare.length === 0 && !hasTwoMarks) return;
  const line = lineNumber(
    lines.findIndex((text) => text.includes(grouped[0])),
    options,
  );
  throw badCapture(
    `line ${line}: ${quoted(grouped[0])} seems to have thousands separators; save the numbers without them`,
  );
}
