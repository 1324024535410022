// A claim is the min-entropy, in bits per sample, that a source is said to have.
import { invalidArgument } from '../core/error.ts';
import { binomialUpperTail } from '../math/statistics.ts';
import type { StreamShape } from '../predictors/predictor.ts';
import { percent } from '../sources/figures.ts';
import type { Evidence } from './evidence.ts';
import { describe, type Guesser, unguessedBits } from './guesser.ts';

/**
 * If a source has `claim` bits of min-entropy, no guess at a whole sample is right with a chance above 2^-claim, whatever
 * came before. This is the chance of guesses as good as the best that were made, corrected for their number.
 */
export function refuteClaim(claim: number, evidence: Evidence, attacks: Guesser[]): { pValue: number; reason: string } {
  const tail = (hits: number, samples: number, bits: number): number =>
    binomialUpperTail(Math.round(hits), samples, 2 ** -Math.max(0, bits));
  const { commonestShare, samples, shape } = evidence;
  const looks = [
    {
      // The commonest value is known only in hindsight, so any value of the alphabet might have been named.
      pValue: shape.alphabetSize * tail(commonestShare * samples, samples, claim),
      reason: `one value takes ${percent(commonestShare)} of the samples`,
    },
    ...[...evidence.forecasts, ...attacks].map((guesser) => ({
      pValue: tail(guesser.accuracy * guesser.trials, guesser.samples, claim - unguessedBits(guesser, evidence)),
      reason: describe(guesser, evidence),
    })),
  ];
  const strongest = looks.reduce((least, other) => (other.pValue < least.pValue ? other : least));
  return { ...strongest, pValue: Math.min(1, looks.length * strongest.pValue) };
}

/** Rounded down, so that it can be given back as a claim. */
export function claimable(bits: number): number {
  return Math.floor(bits * 1e4) / 1e4;
}

export function checkClaim(claim: number, { alphabetSize }: Pick<StreamShape, 'alphabetSize'>): void {
  const fullEntropy = Math.log2(alphabetSize);
  if (typeof claim !== 'number' || !(claim > 0 && claim <= fullEntropy)) {
    throw invalidArgument('claim', `above 0 and at most the ${fullEntropy} bits that a sample holds`, claim);
  }
}
