// The attackers of a live source.
import { findPredictor } from '../predictors/registry.ts';
import {
  type AttackerEntry,
  defaultPredictors,
  LEAST_SAMPLES,
  predictorEntry,
  ROUND_SAMPLES,
  uniformAttackers,
} from '../sentry/roster.ts';
import type { StreamTerms } from '../sentry/round.ts';

const SHORT_ROUNDS = { weight: 1, leastSamples: LEAST_SAMPLES, roundSamples: ROUND_SAMPLES } as const;

const CLAIM: AttackerEntry = {
  ...SHORT_ROUNDS,
  name: 'claim',
  title: 'the test of the claim',
  create: async (terms) => (await import('./entropy.ts')).claimAttacker(terms),
};

const ESTIMATE: AttackerEntry = {
  ...SHORT_ROUNDS,
  name: 'estimate',
  title: 'the entropy estimate',
  earlierSamples: ROUND_SAMPLES,
  create: async (terms) => (await import('./entropy.ts')).estimator(terms),
};

/** `predictors` join the default ones. */
export function liveAttackers({ description, claim }: StreamTerms, predictors: string[]): AttackerEntry[] {
  const [cheapest, ...others] =
    claim === undefined ? uniformAttackers(description) : [CLAIM, ...defaultPredictors(description)];
  const joining = [...new Set(predictors)]
    .map(findPredictor)
    .filter(({ runsFrom }) => runsFrom !== 'quick')
    .map((predictor) => predictorEntry(predictor, description));
  return [cheapest, ESTIMATE, ...others, ...joining];
}
