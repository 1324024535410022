// The audit of a model that the guard records: the usual one of its stream, and the distinguisher's attack on its weights.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { audit } from '../../audit/audit.ts';
import { asClause, judge } from '../../audit/check.ts';
import type { AuditReport } from '../../audit/report.ts';
import { conclude } from '../../audit/verdict.ts';
import { figure } from '../../audit/wording.ts';
import { createDistinguisher } from '../../distinguisher/index.ts';
import type { Model } from '../../generator/model.ts';
import type { Effort } from '../../predictors/predictor.ts';
import { ALARM_BITS } from '../../sentry/gambler.ts';
import type { LabelledPlan } from './procedure.ts';

/** Each takes about a third of a second. */
const ROUNDS: Record<Effort, number> = { quick: 4, standard: 16, full: 64 };

async function distinguisherChecks(model: Model, plan: LabelledPlan): Promise<AuditReport['checks']> {
  const distinguisher = createDistinguisher(model, undefined, { seed: plan.label });
  if (!distinguisher) return [];
  let [bits, pairs] = [0, 0];
  for (let round = 0; round < ROUNDS[plan.effort ?? 'standard'] && bits < ALARM_BITS; round++) {
    await nextTurn(undefined, { signal: plan.signal });
    const bets = distinguisher.round();
    bits += bets.bits;
    pairs += bets.pairs;
  }
  const finding = `won ${bits.toFixed(1)} bits on ${figure(pairs)} pairs of outputs at chosen counters`;
  const cause = `${asClause(distinguisher.weakness())}; the neural distinguisher ${finding}`;
  // So small a budget fits in what the audit's early looks leave unspent.
  const terms = { name: 'Neural distinguisher', budget: 2 ** -ALARM_BITS, samples: pairs, samplesNeeded: 0 };
  return [{ stage: 'predictors', ...judge({ pValue: Math.min(1, 2 ** -bits), finding, cause }, terms) }];
}

/** The distinguisher runs whenever the predictors' stage does. */
export async function auditModel(model: Model, plan: LabelledPlan): Promise<AuditReport> {
  const { bytes, label, ...options } = plan;
  const report = await audit({ model, bytes, label }, options);
  if (report.coverage.leftOut.includes('predictors')) return report;
  const checks = [...report.checks, ...(await distinguisherChecks(model, plan))];
  return { ...report, ...conclude(checks, report.input), checks };
}
