// What --column means, for a table's columns, an array's and a recording's channels alike.
import { invalidArgument } from '../../core/error.ts';
import { MOST_COLUMNS } from '../../kernels/assembly/captures/codes.ts';
import { range } from '../../math/numbers.ts';
import type { ReadingOptions } from './options.ts';
import { quoted } from './quoted.ts';

/** Untitled rows of more values than this are one list set out in rows; of fewer, channels to choose from. */
export const MOST_UNTITLED_CHANNELS = 4;
const MOST_LISTED_COLUMNS = 12;

export interface TitledColumn {
  /** From 0. */
  index: number;
  titles: string[];
}

export function listOf(columns: TitledColumn[]): string {
  const names = columns
    .slice(0, MOST_LISTED_COLUMNS)
    .map(({ index, titles }) =>
      titles.length === 0 ? `${index + 1}` : `${index + 1} (${titles.map(quoted).join(', ')})`,
    );
  return names.join(', ') + (columns.length > MOST_LISTED_COLUMNS ? ', ...' : '');
}

function fold(title: string): string {
  return title.normalize('NFKC').trim().toLowerCase();
}

function titled<Column extends TitledColumn>(columns: Column[], name: string): Column[] {
  return columns.filter(({ titles }) => titles.some((title) => fold(title) === fold(name)));
}

function columnsNamed<Column extends TitledColumn>(columns: Column[], name: string): Column[] {
  const byTitle = titled(columns, name);
  const matches = byTitle.length > 0 ? byTitle : columns.filter(({ index }) => `${index + 1}` === name.trim());
  if (matches.length === 1) return matches;
  if (matches.length > 1)
    throw invalidArgument('--column', `a number, as the columns ${listOf(matches)} share that title`);
  // Only now, since a title may hold a comma or a dash.
  if (name.includes(',')) return name.split(',').flatMap((part) => columnsNamed(columns, part));
  const [first, last] = /^\s*(\d{1,3})-(\d{1,3})\s*$/.exec(name)?.slice(1).map(Number) ?? [];
  if (first < last) return range(last - first + 1).flatMap((step) => columnsNamed(columns, `${first + step}`));
  throw invalidArgument('--column', `the number or title of one of the columns ${listOf(columns)}`);
}

export function chooseColumns<Column extends TitledColumn>(
  columns: Column[],
  wanted: NonNullable<ReadingOptions['column']>,
): Column[] {
  const chosen = [wanted].flat().flatMap((name) => columnsNamed(columns, `${name}`));
  if (chosen.length === 0 || chosen.length > MOST_COLUMNS || new Set(chosen).size < chosen.length) {
    throw invalidArgument('--column', `1 to ${MOST_COLUMNS} different columns`);
  }
  return chosen;
}
