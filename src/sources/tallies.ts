export function shareOf<Item>(items: Item[], test: (item: Item, index: number) => boolean): number {
  return items.length === 0 ? 0 : items.filter(test).length / items.length;
}

export function tally<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** Of items that are equally common, the first. */
export function mostCommon<Item>(items: Item[]): Item {
  let [leader, most] = [items[0], 0];
  for (const [item, count] of tally(items)) if (count > most) [leader, most] = [item, count];
  return leader;
}

/** Where the different items come this often on average, one that comes once is garbled. */
const LEAST_MEAN_COUNT = 50;

/** The different items, less any that seem garbled. */
export function withoutGarbled<Item>(items: Item[]): Item[] {
  const counts = tally(items);
  const leastCount = items.length >= LEAST_MEAN_COUNT * counts.size ? 2 : 1;
  return [...counts].flatMap(([item, count]) => (count >= leastCount ? [item] : []));
}

/** Orders names by their numbers, or else by their letters. */
export function byValue(a: string, b: string): number {
  return Number(a) - Number(b) || (a < b ? -1 : 1);
}
