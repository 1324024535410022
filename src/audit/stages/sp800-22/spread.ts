/** Multiples of this, modulo 1, stay as evenly apart as any sequence can. */
const GOLDEN_RATIO: number = (Math.sqrt(5) - 1) / 2;

/**
 * A fixed number of a stream's items, spread nearly evenly over all that have come, though the stream's length is not
 * known. Each place has a rank, and the lowest ranks are kept. The choice depends on the count alone.
 */
export class Spread<Item> {
  readonly #size: number;
  readonly #kept: { rank: number; item: Item }[] = [];
  #offered: number = 0;
  #rankToBeat: number = 1;

  constructor(size: number) {
    this.#size = size;
  }

  /** `make` is called only if the next item is kept, with the item that it displaces. */
  offer(make: (displaced?: Item) => Item): void {
    const rank = (this.#offered++ * GOLDEN_RATIO) % 1;
    if (rank >= this.#rankToBeat) return;
    const place = this.#kept.findIndex((kept) => kept.rank === this.#rankToBeat);
    const displaced = place === -1 ? undefined : this.#kept.splice(place, 1)[0].item;
    this.#kept.push({ rank, item: make(displaced) });
    if (this.#kept.length === this.#size) this.#rankToBeat = Math.max(...this.#kept.map((kept) => kept.rank));
  }

  /** In the stream's order. */
  get items(): Item[] {
    return this.#kept.map(({ item }) => item);
  }
}
