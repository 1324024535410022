import { mostCommon, shareOf } from '../../../tallies.ts';
import { isFilled, MAJORITY } from '../lines.ts';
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

/** Of the marks that part the `typical` lines evenly, the one that also parts a line of titles, or else the first. */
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
  return (candidates.find(partsTitles) ?? candidates[0])?.separator;
}
