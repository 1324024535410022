import { probesAt, WAVES } from '../predictors/differences/probes.ts';
import { DifferenceSearch, type Finding, LANES, surplusPower } from '../predictors/differences/search.ts';
import { BATCH_BYTES, BATCH_PAIRS, type RandomBytes, readPairs } from './pairs.ts';
import type { Difference, Target } from './targets.ts';

/** About the most power that chance gives to one of a difference's waves. */
export const CHANCE_POWER = 6;
/** Chance rarely gives this much to any wave of a whole search. */
export const SURE_POWER = 16;
/** In a batch, a pair's second block lies one fixed lag after its first. */
const PAIR_PROBES = probesAt([BATCH_BYTES], WAVES, [1]);
const XOR_PROBES = PAIR_PROBES.filter(({ isXor }) => isXor);
const BATCH: Uint8Array = new Uint8Array(2 * BATCH_BYTES);

/** One difference, and what its pairs have shown so far. */
export class Candidate {
  readonly difference: Difference;
  batches: number = 0;
  readonly #target: Target;
  readonly #search: DifferenceSearch;

  constructor(target: Target, difference: Difference) {
    this.#target = target;
    this.difference = difference;
    this.#search = new DifferenceSearch(target.endsInXor ? XOR_PROBES : PAIR_PROBES, Number.POSITIVE_INFINITY, LANES);
  }

  get pairs(): number {
    return this.batches * BATCH_PAIRS;
  }

  /** Of its strongest wave. */
  get power(): number {
    return this.#search.bestPower;
  }

  /** The strongest first. */
  get findings(): Finding[] {
    return this.#search.findings(0);
  }

  /** An estimate of the evidence in each pair, in nats. */
  get edge(): number {
    return surplusPower(this.#search.findings(CHANCE_POWER), CHANCE_POWER) / this.pairs;
  }

  read(batches: number, random: RandomBytes): void {
    for (let batch = 0; batch < batches; batch++) {
      readPairs(this.#target, this.difference, random, BATCH);
      this.#search.read(BATCH);
    }
    this.batches += batches;
  }
}

export const byPower = (a: Candidate, b: Candidate): number => b.power - a.power;

/** By power for each pair, so that one which has merely been read more does not stay ahead of a stronger one. */
export function byPromise(a: Candidate, b: Candidate): number {
  const promiseOf = ({ power, pairs }: Candidate): number => (power - CHANCE_POWER) / Math.max(1, pairs);
  return promiseOf(b) - promiseOf(a);
}

/** Those whose flaw is beyond doubt, the strongest first. */
export function sureOnes(candidates: Candidate[]): Candidate[] {
  return candidates.filter(({ power }) => power >= SURE_POWER).sort(byPromise);
}
