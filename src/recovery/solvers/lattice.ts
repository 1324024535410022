// Finds the points of an integer lattice that lie near a target.
import { reduceBasis } from '../../predictors/algebraic/lll.ts';
import { dot } from '../../predictors/algebraic/relations.ts';

/** Bounds the time spent on a target that has no near point. */
const MOST_STEPS = 300_000;

export class Lattice {
  /** Whole numbers below 2^53. */
  readonly basis: Float64Array[];
  /** Gram and Schmidt's unit vectors, and the basis in their coordinates. */
  #directions: Float64Array[] = [];
  #triangle: Float64Array[] = [];
  readonly #coordinates: Float64Array;
  readonly #weights: Float64Array;

  /** Reduces `basis` in place. */
  constructor(basis: Float64Array[]) {
    this.basis = basis;
    this.#coordinates = new Float64Array(basis.length);
    this.#weights = new Float64Array(basis.length);
    // Rounding can leave the first reduction unfinished. The basis stays exact, so a second one finishes it.
    for (let pass = 0; pass < 2; pass++) {
      this.#orthogonalize();
      reduceBasis(this.#triangle, basis);
    }
    this.#orthogonalize();
  }

  #orthogonalize(): void {
    this.#directions = [];
    this.#triangle = this.basis.map((row, index) => {
      const rest = row.slice();
      const coordinates = new Float64Array(this.basis.length);
      this.#directions.forEach((direction, earlier) => {
        const along = dot(direction, rest, 0);
        for (let at = 0; at < rest.length; at++) rest[at] -= along * direction[at];
        coordinates[earlier] = along;
      });
      coordinates[index] = Math.sqrt(dot(rest, rest, 0));
      this.#directions.push(rest.map((entry) => entry / coordinates[index]));
      return coordinates;
    });
  }

  /** No two points lie closer together than this. */
  get leastSpacing(): number {
    return Math.min(...this.#triangle.map((row, index) => row[index]));
  }

  /** Coordinate `at` of the point that has these weights on the basis. */
  coordinate(weights: Float64Array, at: number): number {
    return this.basis.reduce((total, row, index) => total + weights[index] * row[at], 0);
  }

  /**
   * Schnorr and Euchner's enumeration. Offers `accept` the weights of each point that could differ from the target by
   * errors with the standard deviation `spread`, roughly the nearest first, until it returns true.
   */
  search(target: Float64Array, spread: number, accept: (weights: Float64Array) => boolean): boolean {
    const [triangle, coordinates, weights] = [this.#triangle, this.#coordinates, this.#weights];
    const size = triangle.length;
    let projectedFrom = size;
    let steps = 0;
    const descend = (level: number, squares: number): boolean => {
      if (level < 0) return accept(weights);
      // Most targets are dropped within a few levels, so their other coordinates are never needed.
      if (level < projectedFrom) coordinates[--projectedFrom] = dot(this.#directions[level], target, 0);
      let offset = coordinates[level];
      for (let row = level + 1; row < size; row++) offset -= weights[row] * triangle[row][level];
      const depth = size - level;
      const limit = spread ** 2 * (depth + 4 * Math.sqrt(depth) + 7);
      const nearest = Math.round(offset / triangle[level][level]);
      const side = offset > nearest * triangle[level][level] ? 1 : -1;
      for (let tried = 0; steps++ < MOST_STEPS; tried++) {
        weights[level] = nearest + (tried & 1 ? side : -side) * ((tried + 1) >> 1);
        const total = squares + (offset - weights[level] * triangle[level][level]) ** 2;
        if (total > limit) return false;
        if (descend(level - 1, total)) return true;
      }
      return false;
    };
    return descend(size - 1, 0);
  }
}
