// The report for people: the verdict, its likely causes, a table of checks, what failed and why, and then the details.
import { failures } from '../check.ts';
import { DIAGNOSIS_TITLE, OUTCOME_WORDS, outline } from '../outline.ts';
import type { AuditReport } from '../report.ts';
import { probability } from '../wording.ts';
import { joinParagraphs, panelLines } from './panels.ts';
import { table } from './table.ts';

function checksTable({ checks }: AuditReport): string[] {
  return table([
    ['Check', 'Result', 'p-value', 'Finding'],
    ...checks.map(({ name, outcome, pValue, finding }) => [
      name,
      OUTCOME_WORDS[outcome],
      pValue === null ? '' : probability(pValue),
      finding,
    ]),
  ]);
}

function likelyCauses({ diagnosis = [] }: AuditReport): string[] {
  const lines = diagnosis.flatMap(({ name, evidence, remedy }) => [`  - ${name}: ${evidence}`, `    ${remedy}`]);
  return lines.length === 0 ? [] : [`${DIAGNOSIS_TITLE}:`, ...lines];
}

function whatFailed({ checks }: AuditReport): string[] {
  const lines = failures(checks).map(({ name, cause }) => `  - ${name}: ${cause}.`);
  return lines.length === 0 ? [] : ['What failed, strongest evidence first:', ...lines];
}

export async function renderText(report: AuditReport): Promise<string> {
  const { opening, leading, panels, notes } = await outline(report);
  return joinParagraphs([
    [report.summary, ...opening],
    ...leading.map(panelLines),
    likelyCauses(report),
    checksTable(report),
    whatFailed(report),
    ...panels.map(panelLines),
    notes,
  ]);
}
