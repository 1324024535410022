// A layout is worked out from the lines that open a capture. Like the kernel, each step empties lines and removes none.
import { printable } from '../../../core/printable.ts';
import type { ReadingOptions } from '../options.ts';

export const REMARK_MARKS: string[] = ['#', '//', '```', '-----BEGIN', '-----END', 'unsigned int'];
/** A spreadsheet's errors open like remarks, but stand for lost samples. */
export const SPREADSHEET_ERRORS: string[] = ['#N/A', '#DIV/0!', '#VALUE!', '#REF!', '#NUM!', '#NAME?', '#NULL!'];

const MOST_TYPICAL_LINES = 400;
const MOST_QUOTED_CHARACTERS = 60;

export function isRemark(line: string): boolean {
  if (/^\/\/[\w+/=]{16,}$/.test(line) || SPREADSHEET_ERRORS.some((mark) => line.startsWith(mark))) return false;
  return REMARK_MARKS.some((mark) => line.startsWith(mark));
}

/** What stands in for a lost sample. It counts as data, so that it is refused and not skipped as a title. */
export function isLostValue(text: string): boolean {
  return (
    /^"?([-+]?(nan|inf|infinity|ovf)|n\/?a|null|none|undefined)"?$/i.test(text) || SPREADSHEET_ERRORS.includes(text)
  );
}

export function isFilled(line: string): boolean {
  return /[^\s,;]/.test(line);
}

/** Lines from the later half of the text, where a header has ended. */
export function typicalLines(lines: string[]): string[] {
  const filled = lines.filter(isFilled);
  let charactersLeft = filled.reduce((sum, line) => sum + line.length, 0) / 2;
  let first = filled.length;
  while (charactersLeft > 0 && filled.length - first < MOST_TYPICAL_LINES) charactersLeft -= filled[--first].length;
  return filled.slice(first);
}

export function shareOf<Item>(items: Item[], test: (item: Item, index: number) => boolean): number {
  return items.length === 0 ? 0 : items.filter(test).length / items.length;
}

export function mostCommon<Item>(items: Item[]): Item {
  const counts = new Map<Item, number>();
  let leader = items[0];
  for (const item of items) {
    const count = (counts.get(item) ?? 0) + 1;
    counts.set(item, count);
    if (count > (counts.get(leader) ?? 0)) leader = item;
  }
  return leader;
}

export function withoutHeader(lines: string[], headerLines: number): string[] {
  return lines.map((line, index) => (index < headerLines ? '' : line));
}

/** The number in the file of the line at `index` of what `--skip` leaves. */
export function lineNumber(index: number, { skip = 0 }: ReadingOptions): number {
  return skip + index + 1;
}

export function quoted(text: string): string {
  const shown = text.length > MOST_QUOTED_CHARACTERS ? `${text.slice(0, MOST_QUOTED_CHARACTERS)}...` : text;
  return `"${printable(shown.replaceAll('\t', ' '))}"`;
}
