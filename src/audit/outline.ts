// What is said of a report, in the order in which it is said. The text and the page both draw this.
import { printable } from '../core/printable.ts';
import type { Check } from './check.ts';
import type { Coverage, StoredReport } from './report.ts';
import { loadViews } from './stages/registry.ts';
import type { Panel } from './stages/view.ts';
import { counted, figure } from './wording.ts';

export const OUTCOME_WORDS: Record<Check['outcome'], string> = {
  pass: 'pass',
  fail: 'FAIL',
  undecided: 'undecided',
  'too-little-data': 'not run',
  'not-applicable': 'n/a',
};

export const DIAGNOSIS_TITLE = 'Likely causes';

const STOPS: Record<NonNullable<Coverage['stoppedBy']>, string> = {
  failure: 'Reading stopped at the first failure. With --size it goes on to that size.',
  request: 'Reading was stopped on request, before the input ended.',
};

export interface Outline {
  /** The lines under the verdict. */
  opening: string[];
  /** The stages' panels that explain a failure. */
  leading: Panel[];
  panels: Panel[];
  notes: string[];
}

function howHardItLooked({ effort, leftOut, stages, outOfReach }: Coverage, samples: number): string[] {
  const shares = stages
    .filter(({ samplesRead }) => samplesRead > 0)
    .map(({ stage, samplesRead }) => `${stage} ${samplesRead === samples ? 'all' : figure(samplesRead)}`);
  const kinds = outOfReach.map(({ kind, samplesNeeded }) =>
    samplesNeeded === null ? kind : `${kind} (${counted(samplesNeeded, 'sample')} needed)`,
  );
  return [
    `Effort: ${effort}. Stages left out: ${leftOut.join(', ') || 'none'}. Samples read: ${shares.join('; ') || 'none'}.`,
    ...(kinds.length > 0 ? [`Out of reach: ${kinds.join('; ')}.`] : []),
  ];
}

function describeModel({ name, weightsSha256, label }: NonNullable<StoredReport['model']>): string {
  const origin = label === undefined ? 'from a seeded stream as the server sent it' : `audit label "${label}"`;
  return printable(`Model ${name}, weights ${weightsSha256}, ${origin}.`);
}

export async function outline(report: StoredReport): Promise<Outline> {
  const { verdict, coverage, input, model, falseAlarmBudget } = report;
  const panels = (await loadViews()).flatMap(({ show }) => show(report));
  return {
    opening: [
      ...(coverage?.stoppedBy ? [STOPS[coverage.stoppedBy]] : []),
      ...(coverage && verdict === 'pass' ? howHardItLooked(coverage, input.samples) : []),
      // A misreading is the first thing to rule out.
      ...input.notes,
    ],
    leading: panels.filter(({ isLeading }) => isLeading),
    panels: panels.filter(({ isLeading }) => !isLeading),
    notes: [
      ...(model ? [describeModel(model)] : []),
      'A p-value bounds the chance that a perfect source would look as odd. It allows for every statistic that its ' +
        'check weighs, so many read 1.00.',
      `A perfect source fails at most 1 audit in ${figure(Math.round(1 / falseAlarmBudget))}. ` +
        'A pass does not prove that a source is secure.',
    ],
  };
}
