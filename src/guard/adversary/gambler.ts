// A test martingale that may be watched for ever. By Ville's inequality, an epoch on a perfect source reaches the
// alarm with probability at most 2^-ALARM_BITS, however long it lasts.
import { wealthBits } from '../../predictors/score.ts';

export const ALARM_BITS = 40;
const SHORTEST_EPOCH_MS = 1000;

/** Samples that only the predictor guessed, and those that only its rival did. */
export interface Bets {
  wins: number;
  losses: number;
}

export type Outcome = 'quiet' | 'alarm' | 'confirmed';

/** Backs one predictor on one stream. */
export class Gambler {
  /** Log2 of the wealth in the latest epoch. Undefined while the predictor makes no guess. */
  bits: number | undefined;
  #epoch: (Bets & { startedAt: number }) | undefined;
  #hasAlarmed: boolean = false;

  /** A second alarm confirms the first: it comes from an epoch of its own, and so from fresh data alone. */
  settle({ wins, losses }: Bets, now: number = performance.now()): Outcome {
    // An epoch that is ahead goes on, so a faint edge adds up. One that is behind ends, so a healthy past leaves no debt.
    const isBehind = (this.bits ?? 0) <= 0;
    if (!this.#epoch || (isBehind && now - this.#epoch.startedAt >= SHORTEST_EPOCH_MS)) {
      this.#epoch = { wins: 0, losses: 0, startedAt: now };
    }
    const epoch = this.#epoch;
    epoch.wins += wins;
    epoch.losses += losses;
    this.bits = epoch.wins + epoch.losses > 0 ? wealthBits(epoch.wins, epoch.losses) : undefined;
    if ((this.bits ?? 0) < ALARM_BITS) return 'quiet';
    this.#epoch = undefined;
    const outcome = this.#hasAlarmed ? 'confirmed' : 'alarm';
    this.#hasAlarmed = true;
    return outcome;
  }
}
