// Two attackers that only a live source has. One holds it to its claim, and one estimates its entropy.
import { capitalized } from '../audit/wording.ts';
import { combineEstimates, planEntropyTasks, prepareDataset, runEntropyTask } from '../battery/sp800-90b/index.ts';
import { refuteClaim } from '../credit/claim.ts';
import { bestPrediction } from '../credit/credit.ts';
import { gatherEvidence } from '../credit/evidence.ts';
import { commonestShare, scoreBestForecaster } from '../credit/forecasters.ts';
import { ROUND_FALSE_ALARMS } from '../sentry/gambler.ts';
import type { Attacker, Outcome, StreamTerms } from '../sentry/round.ts';

/** The sentry's predictors mostly guess a sample's top bits, which says little of a wide one. This guesses all of it. */
export function claimAttacker({ description: shape, claim = 0 }: StreamTerms): Attacker {
  return {
    async play({ samples }): Promise<Outcome> {
      const forecasts = [scoreBestForecaster(samples, shape)];
      const evidence = {
        shape,
        samples: samples.length,
        commonestShare: commonestShare(samples),
        forecasts,
        noiseFloors: [],
      };
      const { pValue, reason } = refuteClaim(claim, evidence, []);
      return { samples: samples.length, alarm: pValue <= ROUND_FALSE_ALARMS ? `${capitalized(reason)}.` : undefined };
    },
  };
}

/** It never raises an alarm, since the estimators run low even on a perfect source. */
export function estimator({ description }: StreamTerms): Attacker {
  return {
    async play({ samples, fresh }): Promise<Outcome> {
      const dataset = prepareDataset(samples, description);
      const outcomes = planEntropyTasks(dataset).map((task) => runEntropyTask(dataset, task));
      const { assessed } = combineEstimates(dataset, outcomes);
      const { bitsLeft } = bestPrediction(gatherEvidence(samples, description), []);
      return { samples: fresh, estimate: Math.min(assessed ?? bitsLeft, bitsLeft) };
    },
  };
}
