// A test martingale that may be watched for ever. By Ville's inequality, an epoch on a sound source reaches the
// alarm with probability at most 2^-ALARM_BITS, however long it lasts.
import { mean, range } from '../math/numbers.ts';
import type { Outcome } from './round.ts';

export const ALARM_BITS = 40;
/** For an attacker that gives p-values in place of bets. It may give a thousand in the time of an epoch, so each gets less. */
export const ROUND_FALSE_ALARMS: number = 2 ** -(ALARM_BITS + 10);
const SHORTEST_EPOCH_MS = 1000;
/** The gambler's wealth is split among these shares to stake on each guess: large ones for gross flaws, small for faint. */
const STAKES: number[] = [0.99, ...range(20).map((index) => 2 ** -(index + 1))];

export interface Hits {
  hits: number;
  trials: number;
  /** The most that a sound source gives each guess. */
  chance: number;
}

/** Guesses, backed at fair odds, or the log2 of what an attacker has won with odds of its own. */
export type Bets = Hits | { bits: number };

function bitsWon(bets: Bets, stake: number): number {
  if ('bits' in bets) return bets.bits;
  const { hits, trials, chance } = bets;
  return hits * Math.log2(1 - stake + stake / chance) + (trials - hits) * Math.log2(1 - stake);
}

/** Backs one attacker on one stream. */
export class Gambler {
  #startedAt: number = Number.NEGATIVE_INFINITY;
  /** Log2 of the wealth at each stake. */
  #purses: number[] = STAKES.map(() => 0);

  /** `weakness` is asked only at an alarm, which ends the epoch. */
  settle(bets: Bets, weakness: () => string, now: number = performance.now()): Pick<Outcome, 'scoreBits' | 'alarm'> {
    // An epoch that is ahead goes on, so a faint edge adds up. One that is behind ends, so a healthy past leaves no debt.
    if (this.#bits <= 0 && now - this.#startedAt >= SHORTEST_EPOCH_MS) this.#startEpoch(now);
    this.#purses = this.#purses.map((bits, index) => bits + bitsWon(bets, STAKES[index]));
    const scoreBits = this.#bits;
    if (!(scoreBits >= ALARM_BITS)) return { scoreBits };
    this.#startEpoch(now);
    return { scoreBits, alarm: weakness() };
  }

  get #bits(): number {
    const best = Math.max(...this.#purses);
    return best + Math.log2(mean(this.#purses.map((bits) => 2 ** (bits - best))));
  }

  #startEpoch(now: number): void {
    this.#startedAt = now;
    this.#purses.fill(0);
  }
}
