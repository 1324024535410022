// A neural distinguisher, after Gohr's attack on Speck: a network learns to tell pairs of blocks whose inputs have a chosen
// difference from random pairs. docs/predictors.md describes it.
import { byPower, byPromise, Candidate, sureOnes } from './candidate.ts';
import { Classifier } from './classifier.ts';
import { BATCH_PAIRS, type RandomBytes, readPairs } from './pairs.ts';
import type { Target } from './targets.ts';

export interface Bets {
  /** Log2 of the wealth won. It adds up from call to call, and a perfect generator gives b or more with chance 2^-b. */
  bits: number;
  pairs: number;
}

/** Of a round's search and of its bets: each takes a few tenths of a second. */
const SEARCH_BATCHES = 4096;
const BET_BATCHES = 512;
/** Half of a search goes to this many of the best candidates, and half to all in turn. */
const FAVOURITES = 4;

export class Distinguisher {
  readonly #target: Target;
  readonly #random: RandomBytes;
  readonly #candidates: Candidate[];
  #turn: number = 0;
  /** The candidate that the classifier was made for, and its pairs by then. */
  #chosen: { candidate: Candidate; pairs: number; classifier: Classifier } | undefined;

  constructor(target: Target, random: RandomBytes) {
    this.#target = target;
    this.#random = random;
    this.#candidates = target.differences.map((difference) => new Candidate(target, difference));
  }

  /** Searches on, and then bets on fresh pairs. All that it learns is kept. */
  round(): Bets {
    this.search(SEARCH_BATCHES);
    return this.bet(BET_BATCHES);
  }

  /** Ranks the differences by their strongest wave, which costs a tenth of what training a network on each would. */
  search(batches: number): void {
    const candidates = this.#candidates;
    for (let batch = 0; batch < batches / 2; batch++)
      candidates[this.#turn++ % candidates.length].read(1, this.#random);
    const favourites = candidates.toSorted(byPromise).slice(0, FAVOURITES);
    for (const favourite of favourites) favourite.read(batches / 2 / FAVOURITES, this.#random);
    const [candidate] = [...sureOnes(candidates), ...favourites.sort(byPower)];
    // With much more data the search also knows better which waves the network should read.
    if (candidate === this.#chosen?.candidate && candidate.pairs < 2 * this.#chosen.pairs) return;
    this.#chosen = { candidate, pairs: candidate.pairs, classifier: new Classifier(candidate, this.#random) };
  }

  /** At the best difference that a search has found. */
  bet(batches: number): Bets {
    if (!this.#chosen) return { bits: 0, pairs: 0 };
    const { candidate, classifier } = this.#chosen;
    let bits = 0;
    for (let batch = 0; batch < batches; batch++) {
      readPairs(this.#target, candidate.difference, this.#random, classifier.batch);
      bits += classifier.betAndLearn();
    }
    return { bits, pairs: batches * BATCH_PAIRS };
  }

  /** One sentence, which means something only once the bets have won. */
  weakness(): string {
    const { counter, key } = this.#chosen?.candidate.difference ?? {};
    const inputs = key ? `keys differ by (${key.join(', ')})` : `counters' digits differ by (${counter?.join(', ')})`;
    return `A network tells random pairs from pairs of blocks whose ${inputs}.`;
  }
}
