/** So many searches pay for a guide. */
const SEARCHES_BEFORE_GUIDE = 4;
const NO_GUIDE: Uint32Array = new Uint32Array(1);

/**
 * Picks an index by inversion: the first whose running sum of weights exceeds a uniform point. Chen and Asau's guide
 * table says where to start looking, so a search takes constant time on average. It never changes the result.
 */
export class RunningSums {
  readonly #sums: ArrayLike<number>;
  readonly #total: number = Number.NaN;
  #guide: Uint32Array = NO_GUIDE;
  #searches: number = 0;

  /** Points fall below `total`. The last sum must be infinite, to catch those that rounding leaves past the others. */
  constructor(sums: ArrayLike<number>, total: number) {
    this.#sums = sums;
    this.#total = total;
  }

  /** For a `fraction` in [0, 1). */
  indexAt(fraction: number): number {
    if (this.#guide === NO_GUIDE && this.#searches++ >= SEARCHES_BEFORE_GUIDE) this.#buildGuide();
    return this.#search(fraction, this.#guide[(fraction * this.#guide.length) | 0]);
  }

  #search(fraction: number, from: number): number {
    const sums = this.#sums;
    const point = fraction * this.#total;
    let index = from;
    while (sums[index] <= point) index++;
    return index;
  }

  #buildGuide(): void {
    // A power of two, so that a fraction's cell is found exactly. More cells than sums spare mispredicted branches.
    const guide = new Uint32Array(1 << (32 - Math.clz32(Math.min(this.#sums.length + 600, 2 ** 28))));
    for (let cell = 0, index = 0; cell < guide.length; cell++) {
      index = this.#search(cell / guide.length, index);
      guide[cell] = index;
    }
    this.#guide = guide;
  }
}
