// What every recorded audit does, whoever asks for it: audit, record, and on a failure confirm and quarantine.
import { randomUUID } from 'node:crypto';
import type { ModelInput } from '../../audit/options.ts';
import type { AuditReport } from '../../audit/report.ts';
import { STAGE_NAMES } from '../../audit/stages/registry.ts';
import type { Model } from '../../generator/model.ts';
import { PREDICTORS } from '../../predictors/registry.ts';
import type { OnEvent } from '../../sentry/events.ts';
import type { ModelInfo } from '../../wire/contract.ts';
import type { AuditPlan } from '../interface.ts';
import { type Audit, type Reports, type Trigger, toAudit } from './reports.ts';

/** A slow model may make under 1 MB a second. */
const BYTES = { fast: 2 ** 32, slow: 12_500_000 };
/** The papers' networks cost more than all the rest, so they take turns, and each runs once in this many days. */
const DAYS_OF_NETWORKS = 3;
const DAY_MS = 86_400_000;

const CONFIRMATION_ATTEMPTS = 3;
const CHEAPEST_PREDICTOR = 'correlation';

export type LabelledPlan = AuditPlan & Pick<ModelInput, 'label'>;

export interface Procedure {
  reports: Reports;
  onEvent: OnEvent;
  run(plan: LabelledPlan, trigger: Trigger): Promise<AuditReport>;
  quarantine(model: ModelInfo, reason: string): Promise<void>;
  /** Aborts when the audit may not go on. */
  signal: AbortSignal;
}

/** Fills in what the operator has left open. */
function completePlan(model: Model, plan: AuditPlan): AuditPlan {
  const { bytes = BYTES[model.architecture.isSlow ? 'slow' : 'fast'], effort = 'full', only, predictors } = plan;
  const complete = { everySequence: false, ...plan, bytes, effort };
  if (plan.effort || predictors || only?.includes('predictors') === false) return complete;
  const today = Math.floor(Date.now() / DAY_MS);
  const due = PREDICTORS.filter(
    ({ runsFrom }, index) => runsFrom !== 'full' || (today + index) % DAYS_OF_NETWORKS === 0,
  );
  return { ...complete, predictors: due.map(({ name }) => name) };
}

/** Repeats only what failed, since a broken model is served until that is done. */
function confirmationPlan(plan: AuditPlan, { checks, predictors }: AuditReport): AuditPlan {
  const failed = STAGE_NAMES.filter((name) =>
    checks.some(({ stage, outcome }) => stage === name && outcome === 'fail'),
  );
  if (failed.length === 0) return plan;
  // There are none if the distinguisher alone has broken it.
  const winners = predictors?.filter(({ broken }) => broken).map(({ name }) => name) ?? [];
  return {
    ...plan,
    only: failed,
    pValues: false,
    claim: failed.includes('sp800-90b') ? plan.claim : undefined,
    predictors: failed.includes('predictors') ? (winners.length > 0 ? winners : [CHEAPEST_PREDICTOR]) : undefined,
  };
}

async function auditOnce(model: Model, trigger: Trigger, plan: AuditPlan, procedure: Procedure): Promise<Audit> {
  const { reports, onEvent, run } = procedure;
  const { name } = model.info;
  const startedAt = new Date().toISOString();
  onEvent({ level: 'info', model: name, message: `auditing ${name} (${trigger})` });
  const report = await run({ ...plan, label: randomUUID() }, trigger);
  const audit = toAudit({ model: model.info, trigger, startedAt, report });
  reports.add(audit);
  const level = audit.verdict === 'pass' ? 'info' : 'warn';
  onEvent({ level, model: name, message: `audit ${audit.id} of ${name}: ${audit.summary}` });
  return audit;
}

/** A run that dies proves nothing either way, and the suspect would be served until the next audit. */
async function confirm(model: Model, plan: AuditPlan, procedure: Procedure): Promise<Audit> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await auditOnce(model, 'confirmation', plan, procedure);
    } catch (error) {
      if (attempt === CONFIRMATION_ATTEMPTS || procedure.signal.aborted) throw error;
      const message = `the confirmation did not finish, and is run again: ${(error as Error).message}`;
      procedure.onEvent({ level: 'warn', model: model.info.name, message });
    }
  }
}

/** Resolves to the first audit, after any quarantine is in force. The caller holds the audit lock. */
export async function auditAndConfirm(
  model: Model,
  trigger: Trigger,
  given: AuditPlan,
  procedure: Procedure,
): Promise<Audit> {
  const plan = completePlan(model, given);
  const audit = await auditOnce(model, trigger, plan, procedure);
  if (audit.verdict === 'fail') {
    const second = await confirm(model, confirmationPlan(plan, audit.report), procedure);
    if (second.verdict === 'fail') {
      await procedure.quarantine(model.info, `it failed audit ${audit.id}, and ${second.id} on fresh data`);
    }
  }
  await procedure.reports
    .prune()
    .catch(({ message }) => procedure.onEvent({ level: 'warn', message: `old audits were not removed: ${message}` }));
  return audit;
}
