// Scores guesses against the best blind guess: always naming the most common value. Odds are scored against the best
// fixed odds: each value's own frequency.

import { minEntropyOf } from '../battery/sp800-90b/bounds.ts';
import { mean, range, sum } from '../math/numbers.ts';
import type { Symbols } from '../sources/samples.ts';
import { type Guesses, NO_GUESS, type Part, partOf } from './predictor.ts';

export interface Score {
  part: Part;
  /** Samples offered, guessed or not. */
  samples: number;
  /** Guesses made. */
  trials: number;
  accuracy: number;
  /** The share of the most common value among the guessed samples. */
  baseline: number;
  /** The standard deviation of a blind guesser's accuracy; the papers' bands are `baseline` + 3 and 5 of these. */
  sigma: number;
  /** The papers' protocol: accuracy on each fifth of the trials, and the standard deviation of those five. */
  subsets: number[];
  spread: number;
  /** Independent samples, however biased, give b bits or more with probability at most 2^-b. */
  evidenceBits: number;
  /** Present if the predictor gave odds: the bits that they won on each guess. The evidence is then their total. */
  oddsGain?: number;
  /** 2^-evidenceBits, at most 1: conservative at any size. */
  pValue: number;
  /** Bits of min-entropy left in that part of the guessed samples, given the better of `accuracy` and `baseline`. */
  minEntropy: number;
}

const SUBSETS = 5;
/** Stakes from nearly everything down to 2^-12, which suits the faintest edge that 10^9 trials can show. */
const STAKES: number[] = [0.99, ...Array.from({ length: 12 }, (_, index) => 2 ** -(index + 1))];

/**
 * Log2 of the wealth of a gambler who backs the predictor against one fixed guess whenever just one of the two is
 * right. No guess is likelier than the source's true mode, so against the mode this is a supermartingale, whatever
 * the predictor learns on the way, and Ville's inequality bounds its tail.
 */
export function wealthBits(wins: number, losses: number): number {
  const logs = STAKES.map((stake) => wins * Math.log2(1 + stake) + losses * Math.log2(1 - stake));
  const best = Math.max(...logs);
  return best + Math.log2(mean(logs.map((log) => 2 ** (log - best))));
}

export interface OddsBets {
  /** Log2 of the wealth of a gambler who backs the odds against uniform values. It adds up from stretch to stretch. */
  bits: number;
  /** How often each value of the part came. */
  counts: Float64Array;
}

export function betOdds(actual: Symbols, { part, values, odds }: Guesses): OddsBets {
  const weights = new Float64Array(2 ** part.bits);
  const counts = new Float64Array(weights.length);
  let bits = 0;
  for (let index = 0; odds && index < values.length; index++) {
    if (values[index] === NO_GUESS) continue;
    odds(index, weights);
    const value = partOf(actual[index], part);
    bits += Math.log2(weights[value] / mean(weights));
    counts[value]++;
  }
  return { bits, counts };
}

/**
 * The odds' likelihood over that of the fixed odds that fit best in hindsight. Those fit at least as well as the source's
 * true ones, against which the ratio is a martingale, so bias alone wins nothing.
 */
function oddsEvidence({ bits, counts }: OddsBets): number {
  const evenCount = mean(counts);
  return bits - sum(counts.map((count) => (count === 0 ? 0 : count * Math.log2(count / evenCount))));
}

/** Calls `visit` with how often each value occurs in `all`, and in `hits`, which is drawn from `all`. */
function forEachValue(all: Uint32Array, hits: Uint32Array, visit: (count: number, hitCount: number) => void): void {
  all.sort();
  hits.sort();
  for (let next = 0, nextHit = 0; next < all.length; ) {
    const [first, firstHit] = [next, nextHit];
    while (all[next] === all[first]) next++;
    while (hits[nextHit] === all[first]) nextHit++;
    visit(next - first, nextHit - firstHit);
  }
}

function subsetAccuracies(isHit: Uint8Array): number[] {
  const size = isHit.length / SUBSETS;
  if (size < 1) return [];
  return range(SUBSETS).map((index) => mean(isHit.subarray(Math.round(index * size), Math.round((index + 1) * size))));
}

function standardDeviation(values: number[]): number {
  if (values.length < 2) return 0;
  const centre = mean(values);
  return Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
}

/** `actual[i]` is the sample that `values[i]` guessed at. */
export function scoreGuesses(actual: Symbols, guesses: Guesses): Score {
  const { part, values, odds } = guesses;
  let trials = 0;
  for (let index = 0; index < values.length; index++) if (values[index] !== NO_GUESS) trials++;
  const all = new Uint32Array(trials);
  const isHit = new Uint8Array(trials);
  for (let index = 0, trial = 0; trial < trials; index++) {
    if (values[index] === NO_GUESS) continue;
    all[trial] = partOf(actual[index], part);
    isHit[trial] = values[index] === all[trial] ? 1 : 0;
    trial++;
  }
  const hits = all.filter((_, index) => isHit[index] === 1);

  // The true mode is unknown, so the predictor has to beat every value; that costs no correction for multiplicity.
  const mostLosses: Map<number, number> = new Map([[0, 0]]);
  let modeCount = 0;
  forEachValue(all, hits, (count, hitCount) => {
    modeCount = Math.max(modeCount, count);
    mostLosses.set(hitCount, Math.max(mostLosses.get(hitCount) ?? 0, count - hitCount));
  });
  const evidenceBits = odds
    ? oddsEvidence(betOdds(actual, guesses))
    : Math.min(...Array.from(mostLosses, ([hitCount, losses]) => wealthBits(hits.length - hitCount, losses)));

  const accuracy = trials === 0 ? 0 : hits.length / trials;
  const baseline = trials === 0 ? 2 ** -part.bits : modeCount / trials;
  const subsets = subsetAccuracies(isHit);
  return {
    part,
    samples: values.length,
    trials,
    accuracy,
    baseline,
    sigma: trials === 0 ? 0 : Math.sqrt((baseline * (1 - baseline)) / trials),
    subsets,
    spread: standardDeviation(subsets),
    evidenceBits,
    ...(odds && trials > 0 && { oddsGain: evidenceBits / trials }),
    pValue: Math.min(1, 2 ** -evidenceBits),
    minEntropy: minEntropyOf(Math.max(accuracy, baseline)),
  };
}
