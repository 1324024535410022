// The process in which a server's audits run.
import type { AuditProgress } from '../../audit/options.ts';
import type { AuditReport } from '../../audit/report.ts';
import { type ModelData, toModel } from '../../generator/model.ts';
import { answerRequests } from '../../sentry/subprocess.ts';
import { auditModel } from './audit-model.ts';
import type { LabelledPlan } from './procedure.ts';

export interface AuditRequest {
  model: ModelData;
  plan: LabelledPlan;
}

/** The predictors, which wait for the end of the input, take most of the time. */
const READING_SHARE = 0.3;
const LEAST_STEP = 0.001;

answerRequests<AuditRequest, AuditReport>(({ model, plan }, send) => {
  let sent = 0;
  function onProgress({ phase, share = 0 }: AuditProgress): void {
    const overall = phase === 'finishing' ? READING_SHARE + (1 - READING_SHARE) * share : READING_SHARE * share;
    if (!(overall >= sent + LEAST_STEP)) return;
    sent = overall;
    send(overall);
  }
  // One thread bounds the memory, and leaves the other cores to the server.
  return auditModel(toModel(model), { workers: 1, ...plan, onProgress });
});
