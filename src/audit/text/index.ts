// The report for people: the verdict, its likely causes, a table of checks, what failed and why, and then the details.
import { printable } from '../../core/printable.ts';
import type { Check } from '../check.ts';
import type { AuditReport } from '../report.ts';
import { starredRows } from '../stages/sp800-22/second-level.ts';
import { failures } from '../verdict.ts';
import { counted, figure, probability } from '../wording.ts';
import { entropyParagraphs } from './entropy.ts';
import { predictorsTable } from './predictors.ts';
import { table } from './table.ts';

export const OUTCOMES: Record<Check['outcome'], string> = {
  pass: 'pass',
  fail: 'FAIL',
  'too-little-data': 'not run',
  'not-applicable': 'n/a',
};

function checksTable({ checks }: AuditReport): string[] {
  return table([
    ['Check', 'Result', 'p-value', 'Finding'],
    ...checks.map(({ name, outcome, pValue, finding }) => [
      name,
      OUTCOMES[outcome],
      pValue === null ? '' : probability(pValue),
      finding,
    ]),
  ]);
}

export const DIAGNOSIS_TITLE = 'Likely causes';

function likelyCauses({ diagnosis = [] }: AuditReport): string[] {
  const lines = diagnosis.flatMap(({ name, evidence, remedy }) => [`  - ${name}: ${evidence}`, `    ${remedy}`]);
  return lines.length === 0 ? [] : [`${DIAGNOSIS_TITLE}:`, ...lines];
}

function whatFailed({ checks }: AuditReport): string[] {
  const lines = failures(checks).map(({ name, cause }) => `  - ${name}: ${cause}.`);
  return lines.length === 0 ? [] : ['What failed, strongest evidence first:', ...lines];
}

function sequenceNotes({ sp80022 }: AuditReport): string[] {
  if (!sp80022) return [];
  const { sequences, sequenceBits, unusedBits, rows } = sp80022;
  const tail = unusedBits === 0 ? '' : `; only the other checks saw the last ${counted(unusedBits, 'bit')}`;
  const stars = starredRows(rows);
  return [
    `SP 800-22 tested ${counted(sequences, 'sequence')} of ${figure(sequenceBits)} bits${tail}.`,
    ...(stars === 0
      ? []
      : [
          `NIST's STS would star ${stars} of ${rows.length} rows. It often stars a perfect source, so stars decide nothing.`,
        ]),
  ];
}

function describeModel({ name, weightsSha256, label }: NonNullable<AuditReport['model']>): string {
  const origin = label === undefined ? 'from a seeded stream as the server sent it' : `audit label "${label}"`;
  return printable(`Model ${name}, weights ${weightsSha256}, ${origin}.`);
}

export function notes(report: AuditReport): string[] {
  const { model, health, falseAlarmBudget } = report;
  return [
    ...(model ? [describeModel(model)] : []),
    'A p-value bounds the chance that a perfect source would look as odd. It allows for every look that its check ' +
      'takes, so many read 1.00.',
    ...sequenceNotes(report),
    ...(health
      ? [`The health tests held each sample to ${counted(Number(health.claim.toFixed(4)), 'bit')} of entropy.`]
      : []),
    `A perfect source fails at most 1 audit in ${figure(Math.round(1 / falseAlarmBudget))}. ` +
      'A pass does not prove that a source is secure.',
  ];
}

function pValuesTable({ sp80022 }: AuditReport): string[] {
  if (!sp80022?.rows[0].pValues) return [];
  return table([
    ['Test', 'Row', 'Passed', 'Uniformity', 'p-values'],
    ...sp80022.rows.map((row) => [
      row.test,
      row.label,
      `${row.passed}/${row.total}${row.proportionStarred ? ' *' : ''}`,
      `${row.uniformityP?.toFixed(6) ?? '-'}${row.uniformityStarred ? ' *' : ''}`,
      (row.pValues ?? []).map((pValue) => pValue?.toFixed(6) ?? '-').join(' '),
    ]),
  ]);
}

export function renderText(report: AuditReport): string {
  const paragraphs = [
    // A misreading is the first thing to rule out.
    [report.summary, ...report.input.notes],
    likelyCauses(report),
    checksTable(report),
    whatFailed(report),
    predictorsTable(report),
    ...entropyParagraphs(report),
    notes(report),
    pValuesTable(report),
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}
