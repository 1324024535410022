// An entropy assessment as a page, which is meant to be printed too.
import type { AssessmentReport } from '../assess/report.ts';
import { openingOf, panelsOf } from '../assess/view/index.ts';
import { capitalized } from '../audit/wording.ts';
import { banner, finding, note, page } from './components/layout.ts';
import { panelCard } from './components/panels.ts';
import { VERDICT_TONES } from './components/verdicts.ts';

export function renderAssessmentPage(report: AssessmentReport, title: string = 'Entropy source'): string {
  const { verdict, reason, warning } = report;
  return page(
    { kind: 'assess', title },
    banner(
      verdict === 'pass' && warning ? 'warn' : VERDICT_TONES[verdict],
      verdict.toUpperCase(),
      `${capitalized(reason)}.`,
      warning !== null && finding(warning, true),
      openingOf(report).map((line) => note(line)),
    ),
    panelsOf(report).map(panelCard),
  );
}
