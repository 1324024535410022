// The public face of the pages. It imports only types, so that programs which draw nothing never load the plotting library.
import type { AssessmentReport } from '../assess/report.ts';
import type { StoredReport } from '../audit/report.ts';
import type { AuditPageOptions } from './audit/index.ts';

export type { AuditPageOptions };

/** A report as one self-contained HTML document. Audit with `pictures: true`, or it has no bitmap and no spectrum. */
export async function auditPage(report: StoredReport, options?: AuditPageOptions): Promise<string> {
  await (await import('../audit/check-report.ts')).checkReport(report);
  return (await import('./audit/index.ts')).renderAuditPage(report, options);
}

/** What `assess` returned, as one self-contained HTML document that prints well. */
export async function assessmentPage(report: AssessmentReport, { title }: AuditPageOptions = {}): Promise<string> {
  return (await import('./assessment.ts')).renderAssessmentPage(report, title);
}
