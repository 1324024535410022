// Section 5.1: a statistic fails when at most 5 of 10,000 shuffles reach it, from above or from below.
import { binomialUpperTail, chiSquareTail } from '../../../math/statistics.ts';
import type { Deck, Statistic } from './deck.ts';

export const SHUFFLES: number = 10_000;
const MOST_IN_FAILING_TAIL: number = 5;
/** After this many shuffles, only the statistic that is likeliest to fail is followed, since one failure decides. */
const SHARED_SHUFFLES: number = 300;
/** The most that each early decision on a slow statistic may risk differing from that of all 10,000 shuffles. */
const SHORTCUT_RISK: number = 1e-4;
/** Of a normal law, 0.03 shuffles in 10,000 lie beyond this many deviations, where 6 would be needed to pass. */
const HOPELESS_DEVIATIONS: number = 4.5;
const LEAST_SHUFFLES_FOR_DEVIATION: number = 12;

export interface PermutationResult {
  name: string;
  title: string;
  /** For the samples in their own order. */
  value: number;
  /** How many shuffles gave a higher value, the same value, and a lower one. */
  higher: number;
  equal: number;
  lower: number;
  /** How far the value lies above the shuffles' mean, in their standard deviations. Null where they never varied. */
  deviations: number | null;
  /** Null when another test had already failed the samples. */
  passed: boolean | null;
}

/** One statistic's record over the shuffles so far. */
class Tally {
  readonly statistic: Statistic;
  readonly #value: number;
  readonly #counts: Pick<PermutationResult, 'higher' | 'equal' | 'lower'> = { higher: 0, equal: 0, lower: 0 };
  #shuffles: number = 0;
  #sum: number = 0;
  #sumOfSquares: number = 0;
  passed: boolean | null = null;

  constructor(statistic: Statistic) {
    this.statistic = statistic;
    this.#value = statistic.measure();
  }

  get deviations(): number {
    const mean = this.#sum / this.#shuffles;
    return -mean / Math.sqrt(Math.max(0, this.#sumOfSquares - mean * this.#sum) / (this.#shuffles - 1));
  }

  get result(): PermutationResult {
    const { name, title } = this.statistic;
    const deviations = Number.isFinite(this.deviations) ? this.deviations : null;
    return { name, title, value: this.#value, ...this.#counts, deviations, passed: this.passed };
  }

  /** Counts the deck's present order. */
  record(): void {
    const excess = this.statistic.measure() - this.#value;
    this.#counts[excess > 0 ? 'higher' : excess < 0 ? 'lower' : 'equal']++;
    this.#shuffles++;
    this.#sum += excess;
    this.#sumOfSquares += excess ** 2;
    this.passed = this.#decide();
  }

  #decide(): boolean | null {
    const { higher, equal, lower } = this.#counts;
    const tail = equal + Math.min(higher, lower);
    if (tail > MOST_IN_FAILING_TAIL) return true;
    if (this.#shuffles === SHUFFLES) return false;
    if (!this.statistic.isSlow) return null;
    // Were it to fail, the 5 or fewer shuffles in its tail would be spread over all 10,000, and seldom come this early.
    if (binomialUpperTail(tail, MOST_IN_FAILING_TAIL, this.#shuffles / SHUFFLES) <= SHORTCUT_RISK) return true;
    return tail === 0 && this.#isHopeless() ? false : null;
  }

  /** A compressed length is a sum of many small parts, so nearly normal. This allows for an underestimated deviation. */
  #isHopeless(): boolean {
    if (this.#shuffles < LEAST_SHUFFLES_FOR_DEVIATION) return false;
    const freedom = this.#shuffles - 1;
    return 1 - chiSquareTail(freedom * (HOPELESS_DEVIATIONS / this.deviations) ** 2, freedom) <= SHORTCUT_RISK;
  }
}

function mostExtreme(tallies: Tally[]): Tally {
  return tallies.reduce((most, tally) => (Math.abs(tally.deviations) > Math.abs(most.deviations) ? tally : most));
}

/** The statistics of the samples' own order, for when there is no need to shuffle. */
export function unshuffledResults({ statistics }: Deck): PermutationResult[] {
  return statistics.map((statistic) => new Tally(statistic).result);
}

/** Stops at the first failure. It awaits `pause` after each shuffle, so that the caller can do other work or give up. */
export async function permutationTests(deck: Deck, pause: () => Promise<void>): Promise<PermutationResult[]> {
  const tallies = deck.statistics.map((statistic) => new Tally(statistic));
  for (let shuffles = 0; tallies.every(({ passed }) => passed !== false); shuffles++) {
    const open = tallies.filter(({ passed }) => passed === null);
    if (open.length === 0) break;
    const quick = open.filter(({ statistic }) => !statistic.isSlow);
    const due = quick.length > 0 ? quick : open;
    deck.shuffle();
    for (const tally of shuffles < SHARED_SHUFFLES ? due : [mostExtreme(due)]) tally.record();
    await pause();
  }
  return tallies.map(({ result }) => result);
}
