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
