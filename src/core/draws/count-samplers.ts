// Two ways to draw a number of successes. Both treat Poisson's distribution as the binomial with infinitely many trials.
import { countChance } from './count-chances.ts';
import { log } from './elementary.ts';
import * as fractions from './fractions.ts';
import { random, refineFraction } from './random.ts';
import { RunningSums } from './running-sums.ts';
import { fillInRuns, type NumberArray } from './runs.ts';
import type { WordSource } from './word-source.ts';

const { fractionOf, roughFractionOf } = fractions;

/** Inversion takes a step for each unit of deviation until it has a table, so wider distributions use rejection. */
const WIDEST_INVERTED_VARIANCE = 1024;
const DRAWS_BEFORE_TABLE = 16;

export interface CountSampler {
  draw(source: WordSource): number;
  fill(source: WordSource, target: NumberArray): void;
}

/** Inversion, over the counts in the order mode, mode + 1, mode - 1, mode + 2, and so on. */
class Inversion implements CountSampler {
  // Fields start as floats, or else V8 boxes each and checks its type at every use.
  readonly #mode: number = Number.NaN;
  readonly #modeChance: number = Number.NaN;
  /** Count k + 1 is (top - odds k) / (k + 1) times as likely as count k. */
  readonly #top: number = Number.NaN;
  readonly #odds: number = Number.NaN;
  #table: RunningSums | undefined;
  #steps: number = Number.POSITIVE_INFINITY;
  #draws: number = 0;

  constructor(mean: number, trials: number, chance: number) {
    this.#mode = Math.floor(mean + chance);
    this.#modeChance = countChance(this.#mode, mean, trials);
    this.#odds = chance / (1 - chance);
    this.#top = chance === 0 ? mean : this.#odds * trials;
  }

  draw(source: WordSource): number {
    const step = this.#stepAt(random(source));
    // Rounding can leave the chances' sum just short of 1.
    return step < this.#steps ? this.#countAt(step) : this.draw(source);
  }

  fill(source: WordSource, target: NumberArray): void {
    fillInRuns(
      source,
      target,
      () => this.draw(source),
      8,
      (view, at, from, to) => {
        for (let index = from; index < to; index++, at += 8) {
          const step = this.#stepAt(fractionOf(view.getInt32(at, true), view.getInt32(at + 4, true)));
          if (step >= this.#steps) return index;
          target[index] = this.#countAt(step);
        }
        return to;
      },
    );
  }

  /** Up for odd steps and down for even ones, without a branch that could not be predicted. */
  #countAt(step: number): number {
    return this.#mode + Math.imul((step + 1) >> 1, 2 * (step & 1) - 1);
  }

  #stepAt(point: number): number {
    return this.#table === undefined ? this.#stepWithoutTable(point) : this.#table.indexAt(point);
  }

  #stepWithoutTable(point: number): number {
    if (++this.#draws > DRAWS_BEFORE_TABLE) {
      const sums: number[] = [];
      this.#steps = this.#walk(Number.POSITIVE_INFINITY, sums);
      sums[this.#steps] = Number.POSITIVE_INFINITY;
      this.#table = new RunningSums(sums, 1);
    }
    return this.#walk(point);
  }

  /** The first step whose running sum exceeds `point`. If the chances vanish before that, it notes where. */
  #walk(point: number, sums?: number[]): number {
    const [top, odds] = [this.#top, this.#odds];
    let [aboveChance, belowChance, sum] = [this.#modeChance, this.#modeChance, this.#modeChance];
    for (let step = 0, above = this.#mode, below = this.#mode; ; step += 2, above++, below--) {
      if (sum > point) return step;
      aboveChance *= (top - odds * above) / (above + 1);
      belowChance = below > 0 ? belowChance * (below / (top - odds * (below - 1))) : 0;
      const withAbove = sum + aboveChance;
      sums?.push(sum, withAbove);
      if (withAbove > point) return step + 1;
      if (withAbove + belowChance === sum) {
        this.#steps = step + 1;
        return step + 1;
      }
      sum = withAbove + belowChance;
    }
  }
}

/** Transformed rejection, BTRS in Hörmann's "The generation of binomial random variates" (1993), with its names. */
class Rejection implements CountSampler {
  readonly #mean: number = Number.NaN;
  readonly #trials: number = Number.NaN;
  readonly #variance: number = Number.NaN;
  readonly #a: number = Number.NaN;
  readonly #b: number = Number.NaN;
  /** The centre c, as the mode and the rest, since a large sum would round away the fraction. */
  readonly #mode: number = Number.NaN;
  readonly #pastMode: number = Number.NaN;
  readonly #surelyKept: number = Number.NaN;
  readonly #alpha: number = Number.NaN;

  constructor(mean: number, trials: number, chance: number) {
    this.#variance = mean * (1 - chance);
    const deviation = Math.sqrt(this.#variance);
    const b = 1.15 + 2.53 * deviation;
    this.#mean = mean;
    this.#trials = trials;
    this.#a = -0.0873 + 0.0248 * b + 0.01 * chance;
    this.#b = b;
    this.#mode = Math.floor(mean + chance);
    this.#pastMode = mean - this.#mode + 0.5;
    this.#surelyKept = 0.92 - 4.2 / b;
    this.#alpha = (2.83 + 5.1 / b) * deviation;
  }

  draw(source: WordSource): number {
    for (;;) {
      const u = random(source) - 0.5;
      const rough = roughFractionOf(source.wordAt(source.claim(4)));
      const fromEdge = 0.5 - Math.abs(u);
      const offset = Math.floor(((2 * this.#a) / fromEdge + this.#b) * u + this.#pastMode);
      if (fromEdge >= 0.07 && rough <= this.#surelyKept) return this.#mode + offset;
      const height = (refineFraction(source, rough) * this.#alpha) / (this.#a / (fromEdge * fromEdge) + this.#b);
      if (this.#isUnder(offset, height)) return this.#mode + offset;
    }
  }

  /** A fifth of the tries are not settled at once, which is too many for runs to pay. */
  fill(source: WordSource, target: NumberArray): void {
    for (let index = 0; index < target.length; index++) target[index] = this.draw(source);
  }

  /** Whether `height` is at most the chance of the count at `offset` from the mode, as a share of the mode's. */
  #isUnder(offset: number, height: number): boolean {
    const count = this.#mode + offset;
    if (count < 0 || count > this.#trials) return false;
    const distance = Math.abs(offset);
    const relative = distance / this.#variance;
    if (relative < 0.25) {
      // The paper's squeeze: the logarithm of that share is a parabola, give or take this margin.
      const margin = relative * (((distance / 3 + 0.625) * distance + 1 / 6) / this.#variance + 0.5);
      const excess = log(height) + 0.5 * distance * relative;
      if (Math.abs(excess) > margin) return excess < 0;
    }
    return height * countChance(this.#mode, this.#mean, this.#trials) <= countChance(count, this.#mean, this.#trials);
  }
}

const ALWAYS_ZERO: CountSampler = { draw: (): number => 0, fill: (_source, target): void => void target.fill(0) };

/** `chance` is at most 1/2. */
export function countSampler(mean: number, trials: number, chance: number): CountSampler {
  if (mean === 0) return ALWAYS_ZERO;
  const Sampler = mean * (1 - chance) <= WIDEST_INVERTED_VARIANCE ? Inversion : Rejection;
  return new Sampler(mean, trials, chance);
}
