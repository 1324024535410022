// A rough idea of what cells hold, enough to tell samples from titles and times. A format later reads them exactly.
import { shareOf } from '../../../tallies.ts';
import { isFilled, isLostValue, MAJORITY, shareOfCharacters, valuesOf } from '../lines.ts';

/**
 * `digits` are hex, or bits or decimal digits in runs. A `token` is any other run of characters that seldom comes twice,
 * and a `label` is one of a few words.
 */
export type Kind = 'number' | 'digits' | 'token' | 'label';

export const NUMBER: RegExp = /^[-+−]?((\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?|∞)$/i;
/** No 64-bit number is longer. */
export const MOST_DECIMAL_DIGITS = 20;
/** Enough for a deck of cards or a roulette wheel. */
export const MOST_LABELS = 128;
/** The least share of the characters that fit a notation. The rest may be damage. */
export const NEARLY_ALL = 0.98;
/** Hex has more marks around it, such as a C array's. */
const LEAST_SHARE_OF_HEX = 0.95;

const MONTH = 'jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec';
const DATE_OR_TIME: RegExp = new RegExp(
  `^\\d{1,4}([-/.])(\\d\\d?|${MONTH})\\1\\d{1,4}(?![\\da-f-])|^\\d\\d?:\\d\\d(:\\d\\d)?([.,]\\d+)?( ?[ap]m)?$|\\b(${MONTH})\\w* \\d|^\\d\\d?[-/](${MONTH})$`,
  'i',
);

export function areDates(cells: string[]): boolean {
  return shareOf(cells.filter(isFilled), (cell) => DATE_OR_TIME.test(cell.trim().replace(/"\}$/, ''))) >= MAJORITY;
}

export function areNumbers(values: string[]): boolean {
  return (
    shareOfCharacters(values.join(''), /\D+/g) >= NEARLY_ALL ||
    shareOf(values, (value) => NUMBER.test(value) || /^0o[0-7]+$/.test(value)) >= MAJORITY
  );
}

export function areHex(values: string[]): boolean {
  const digits = values.map((value) => value.replace(/^0x|\\x|(?<=\w\w)[:-](?=\w\w)/gi, '')).join('');
  return /[a-f]|0x|\\x/i.test(values.join('')) && shareOfCharacters(digits, /[^\da-f]+/gi) >= LEAST_SHARE_OF_HEX;
}

/** A lottery's rows are often written "3-17-22-35-41". */
export function areDashedRows(values: string[]): boolean {
  return shareOf(values, (value) => /^\d\d?(-\d\d?){3,}$/.test(value)) >= MAJORITY;
}

/** The values of cells, leaving out those that stand for a lost sample. */
export function presentValues(cells: string[]): string[] {
  return valuesOf(cells).filter((value) => !isLostValue(value));
}

export function kindOf(cells: string[]): Kind | undefined {
  const values = presentValues(cells);
  if (values.length === 0) return cells.some(isLostValue) ? 'number' : undefined;
  if (areDates(cells)) return undefined;
  const isRun = (value: string): boolean =>
    /^(0b)?[01]{2,}$/.test(value) || (value.length > MOST_DECIMAL_DIGITS && /^\d+$/.test(value));
  if (shareOf(values, isRun) >= MAJORITY) return 'digits';
  if (areNumbers(values) || areDashedRows(values)) return 'number';
  if (areHex(values)) return 'digits';
  const differentCount = new Set(values).size;
  const isShort = (value: string): boolean => value.length <= MOST_DECIMAL_DIGITS;
  if (differentCount <= Math.min(MOST_LABELS, values.length / 2) && values.every(isShort)) return 'label';
  return shareOf(cells.filter(isFilled), (cell) => /^\S+$/.test(cell.trim())) >= MAJORITY || !values.some(isShort)
    ? 'token'
    : undefined;
}
