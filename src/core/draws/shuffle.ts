import { checkInteger } from '../arguments.ts';
import { invalidArgument } from '../error.ts';
import { checkNoMore, checkOneArgument } from './extra-arguments.ts';
import { below } from './int.ts';
import type { WordSource } from './word-source.ts';

/** An array or a typed array. */
export interface MutableList<Item = unknown> {
  readonly length: number;
  [index: number]: Item;
}

export function checkList(items: ArrayLike<unknown>): void {
  if (typeof items !== 'object' || !Number.isInteger(items?.length) || items.length < 0 || items.length >= 2 ** 32) {
    throw invalidArgument('items', 'an array or a typed array of fewer than 2^32 items');
  }
}

/** Fisher-Yates, in place. */
export function shuffle<List extends MutableList>(
  source: WordSource,
  items: List,
  second?: unknown,
  third?: unknown,
): List {
  checkOneArgument('shuffle(items)', items, second, third);
  checkList(items);
  for (let last = items.length - 1; last > 0; last--) {
    const chosen = below(source, last + 1);
    const item = items[chosen];
    items[chosen] = items[last];
    items[last] = item;
  }
  return items;
}

/** `count` items without replacement, in random order. Swaps are only noted, so time follows `count` alone. */
export function sample<Item>(source: WordSource, items: ArrayLike<Item>, count: number, extra?: unknown): Item[] {
  checkNoMore('sample(items, count)', extra);
  checkList(items);
  checkInteger('count', count, 0, items.length);
  const swappedIn: number[] = [];
  const picked: Item[] = [];
  for (let first = 0; first < count; first++) {
    const chosen = first + below(source, items.length - first);
    picked.push(items[swappedIn[chosen] ?? chosen]);
    swappedIn[chosen] = swappedIn[first] ?? first;
  }
  return picked;
}
