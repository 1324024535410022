import { invalidArgument } from '../error.ts';
import { random } from './random.ts';
import { RunningSums } from './running-sums.ts';
import type { WordSource } from './word-source.ts';

/** Shorter lists are summed afresh, which is quicker than looking them up. */
const SHORTEST_KEPT = 17;

/** Picks indices in proportion to their weights. */
export class WeightTable {
  /** Scaled so that the largest is 1, which keeps their sum from overflowing. */
  readonly total: number;
  readonly positives: number;
  readonly #weights: number[];
  readonly #largest: number;
  readonly #sums: RunningSums;

  /** Takes over `weights`, of which one at least is positive. */
  constructor(weights: number[]) {
    const largest = weights.reduce((most, weight) => Math.max(most, weight));
    let [total, positives] = [0, 0];
    const sums = weights.map((weight) => {
      if (weight > 0) positives++;
      total += weight / largest;
      return total;
    });
    sums.push(Number.POSITIVE_INFINITY);
    this.total = total;
    this.positives = positives;
    this.#weights = weights;
    this.#largest = largest;
    this.#sums = new RunningSums(sums, total);
  }

  holds(weights: ArrayLike<number>): boolean {
    const own = this.#weights;
    for (let index = 0; index < own.length; index++) if (own[index] !== weights[index]) return false;
    return own.length === weights.length;
  }

  pick(source: WordSource): number {
    const index = this.#sums.indexAt(random(source));
    return index < this.#weights.length ? index : this.pick(source);
  }

  /** Each in proportion to its weight among those left. Repeats are drawn again, until half of the draws would be. */
  pickDistinct(source: WordSource, count: number): number[] {
    const picked = new Set<number>();
    for (let table: WeightTable = this, pickedWeight = 0; picked.size < count; ) {
      if (2 * pickedWeight > table.total) {
        table = new WeightTable(this.#weights.map((weight, index) => (picked.has(index) ? 0 : weight)));
        pickedWeight = 0;
      }
      const index = table.pick(source);
      if (!picked.has(index)) pickedWeight += this.#weights[index] / table.#largest;
      picked.add(index);
    }
    return [...picked];
  }
}

function checkedCopy(weights: ArrayLike<number>): number[] {
  const copy = Array.from(weights);
  const bad = copy.findIndex((weight) => !Number.isFinite(weight) || weight < 0);
  if (bad >= 0) throw invalidArgument(`weights[${bad}]`, 'a finite number from 0', copy[bad] ?? null);
  if (!copy.some((weight) => weight > 0)) throw invalidArgument('weights', 'above 0 for one item at least');
  return copy;
}

const kept: WeakMap<object, { table: WeightTable; wasFrozen: boolean }> = new WeakMap();

/**
 * A frozen array's table is made once, so later draws take constant time. Any other list may have changed since the
 * last call, and only a look at every weight can tell.
 */
export function tableFor(weights: ArrayLike<number>, itemCount: number): WeightTable {
  if (typeof weights !== 'object' || weights?.length !== itemCount) {
    throw invalidArgument('weights', `an array or a typed array with a number for each of the ${itemCount} items`);
  }
  if (itemCount < SHORTEST_KEPT) return new WeightTable(checkedCopy(weights));
  const known = kept.get(weights);
  if (known?.wasFrozen) return known.table;
  const table = known?.table.holds(weights) ? known.table : new WeightTable(checkedCopy(weights));
  kept.set(weights, { table, wasFrozen: Object.isFrozen(weights) });
  return table;
}
