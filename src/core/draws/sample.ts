import { checkInteger, checkOptionNames } from '../arguments.ts';
import { invalidArgument } from '../error.ts';
import { checkNoMore, checkOneArgument } from './extra-arguments.ts';
import { below } from './int.ts';
import { checkList, shuffleBytes } from './shuffle.ts';
import { tableFor, type WeightTable } from './weights.ts';
import type { WordSource } from './word-source.ts';

/** An array cannot grow much further. */
const MOST_REPLACED: number = 2 ** 26;

export interface ChoiceOptions {
  /** One for each item, in any unit. Freeze the array, and repeated draws take constant time. */
  weights?: ArrayLike<number>;
}

export interface SampleOptions extends ChoiceOptions {
  /** Whether an item may be picked more than once. */
  replace?: boolean;
}

export interface Picker {
  expectedBytes: number;
  /** Draws the indices of a sample. */
  pick(source: WordSource): number[];
}

/** The start of a Fisher-Yates shuffle. Swaps are only noted, so time follows `count` alone. */
function pickDistinct(source: WordSource, length: number, count: number): number[] {
  const swappedIn: number[] = [];
  const picked: number[] = [];
  for (let first = 0; first < count; first++) {
    const chosen = first + below(source, length - first);
    picked.push(swappedIn[chosen] ?? chosen);
    swappedIn[chosen] = swappedIn[first] ?? first;
  }
  return picked;
}

function pickReplacing(source: WordSource, length: number, count: number, table?: WeightTable): number[] {
  const picked: number[] = [];
  while (picked.length < count) picked.push(table ? table.pick(source) : below(source, length));
  return picked;
}

/** Checks a sample's arguments and reads its weights at once, since a remote call gets its bytes only later. */
export function pickerFor(items: ArrayLike<unknown>, count: number, options: SampleOptions = {}): Picker {
  checkList(items);
  checkOptionNames(options, ['weights', 'replace']);
  const { length } = items;
  const { weights, replace = false } = options;
  if (typeof replace !== 'boolean') throw invalidArgument('replace', 'true or false', replace);
  const table = weights === undefined ? undefined : tableFor(weights, length);
  if (replace && length === 0 && count !== 0) throw invalidArgument('items', 'non-empty');
  checkInteger('count', count, 0, replace ? MOST_REPLACED : (table?.positives ?? length));
  return {
    // A weighted pick takes 8 bytes, and without replacement it may take two tries.
    expectedBytes: shuffleBytes(count) * (table ? (replace ? 2 : 4) : 1),
    pick(source): number[] {
      if (replace) return pickReplacing(source, length, count, table);
      return table ? table.pickDistinct(source, count) : pickDistinct(source, length, count);
    },
  };
}

export function sample<Item>(
  source: WordSource,
  items: ArrayLike<Item>,
  count: number,
  options?: SampleOptions,
  extra?: unknown,
): Item[] {
  checkNoMore('sample(items, count, options)', extra);
  return pickerFor(items, count, options)
    .pick(source)
    .map((index) => items[index]);
}

/** The one item of a sample of one. */
export function choice<Item>(
  source: WordSource,
  items: ArrayLike<Item>,
  options?: ChoiceOptions,
  third?: unknown,
): Item {
  checkList(items);
  if (items.length === 0) throw invalidArgument('items', 'non-empty');
  if (typeof options === 'object' && third === undefined) {
    checkOptionNames(options, ['weights']);
    if (options.weights !== undefined) return items[tableFor(options.weights, items.length).pick(source)];
  } else checkOneArgument('choice(items, options)', items, options, third);
  return items[below(source, items.length)];
}
