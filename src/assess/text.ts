import { joinParagraphs, panelLines } from '../audit/text/panels.ts';
import type { AssessmentReport } from './report.ts';
import { openingOf, panelsOf } from './view/index.ts';

export function renderAssessmentText(report: AssessmentReport): string {
  const { verdict, reason, warning } = report;
  return joinParagraphs([
    [`${verdict.toUpperCase()}: ${reason}.`, ...(warning ? [`WARNING: ${warning}`] : []), ...openingOf(report)],
    ...panelsOf(report).map(panelLines),
  ]);
}
