import { invalidArgument } from '../error.ts';
import { checkOneArgument } from './extra-arguments.ts';
import { fillBelow } from './int.ts';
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

/** About how many bytes a shuffle or a sample takes for so many picks, a few of which are drawn again. */
export const shuffleBytes = (picks: number): number => 4 * (picks + (picks >>> 8) + 1);

/** A shuffle takes this for itself, since a reactive list's own code could start another. */
let sparePartners: Uint32Array | undefined;

/** Fisher-Yates, in place. It draws many swaps before it makes them, so that neither waits for the other. */
export function shuffle<List extends MutableList>(
  source: WordSource,
  items: List,
  second?: unknown,
  third?: unknown,
): List {
  checkOneArgument('shuffle(items)', items, second, third);
  checkList(items);
  const partners = sparePartners ?? new Uint32Array(1024);
  sparePartners = undefined;
  for (let last = items.length - 1; last > 0; ) {
    const count = Math.min(last, partners.length);
    fillBelow(source, partners, count, 0, last + 1, 1);
    for (let swap = 0; swap < count; swap++, last--) {
      const chosen = partners[swap];
      // The order may be a secret.
      partners[swap] = 0;
      const item = items[chosen];
      items[chosen] = items[last];
      items[last] = item;
    }
  }
  sparePartners = partners;
  return items;
}
