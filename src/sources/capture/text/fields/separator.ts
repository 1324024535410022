import { mostCommon, shareOf } from '../../../tallies.ts';
import { badCapture } from '../../reading.ts';
import { isFilled, MAJORITY } from '../lines.ts';
import { hasDecimalCommas } from './decimal-marks.ts';
import { NUMBER } from './kind.ts';

/** A later one may stand within the fields that an earlier one parts. */
export const SEPARATOR_NAMES: Record<string, string> = {
  '\t': 'tabs',
  ';': 'semicolons',
  '|': 'bars',
  ',': 'commas',
  ' ': 'spaces',
};
/** Titles stand among this many first lines. */
const MOST_HEADER_LINES = 64;

export function splitFields(line: string, separator: string): string[] {
  const pattern =
    separator === ' '
      ? /()((?:"[^"]*")+\S*|\S+)/g
      : new RegExp(`(^|[${separator}])( *(?:"[^"]*")*[^${separator}]*)`, 'g');
  // A leading space keeps an empty first field from being passed over.
  return Array.from(` ${line}`.matchAll(pattern), ([, , field]) =>
    field
      .trim()
      .replace(/^"(.*)"$/, '$1')
      .trim(),
  );
}

export function filledCount(fields: string[]): number {
  return fields.findLastIndex(Boolean) + 1;
}

/** Of commas and `mark`, the one that parts the columns. The other stands within a cell, so it leaves more mixed fields. */
function outerOf(mark: ';' | '|', typical: string[]): string {
  const unquoted = typical.map((line) => line.replace(/"[^"]*"/g, '""').replace(/[;|]\s*$/, ''));
  const mixedFields = (outer: string, inner: string): string[] =>
    unquoted.flatMap((line) => splitFields(line, outer)).filter((field) => field.includes(inner));
  const withCommas = mixedFields(mark, ',');
  // Semicolons are the usual separator beside decimal commas, and bars are not.
  const isDecimal = mark === ';' ? withCommas.some((field) => NUMBER.test(field)) : hasDecimalCommas(withCommas);
  const excess = Math.round((withCommas.length - mixedFields(',', mark).length) / typical.length);
  if (isDecimal || excess < 0) return mark;
  if (excess > 0) return ',';
  if (mark === ';') return mark;
  throw badCapture(
    'either the commas or the bars could part the columns. Add a line of titles that has only one of them',
  );
}

/** Of the marks that part the `typical` lines evenly, the one that also parts a line of titles, or else the outermost. */
export function findSeparator(lines: string[], typical: string[]): string | undefined {
  // In "0,001 0,532" the commas are decimal.
  const isSpaced = typical.every((line) =>
    line
      .trim()
      .split(/ +/)
      .every((field) => NUMBER.test(field) && !field.endsWith(',')),
  );
  const candidates = (isSpaced ? [' ', ','] : Object.keys(SEPARATOR_NAMES)).flatMap((separator) => {
    const counts = typical.map((line) => splitFields(line, separator).length);
    const usual = mostCommon(counts);
    return usual > 1 && shareOf(counts, (count) => count === usual) >= MAJORITY ? [{ separator, usual }] : [];
  });
  const partsTitles = ({ separator, usual }: (typeof candidates)[number]): boolean =>
    lines
      .filter(isFilled)
      .slice(0, MOST_HEADER_LINES)
      .some((line) => {
        const fields = splitFields(line, separator);
        // Any sentence has blanks, so they prove nothing.
        return separator !== ' ' && fields.length === usual && fields.every((field) => /^$|^\W?\p{L}/u.test(field));
      });
  const titled = candidates.find(partsTitles);
  if (titled) return titled.separator;
  const first = candidates[0]?.separator;
  const hasCommas = candidates.some(({ separator }) => separator === ',');
  return hasCommas && (first === ';' || first === '|') ? outerOf(first, typical) : first;
}
