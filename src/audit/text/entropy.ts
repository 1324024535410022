import { ESTIMATORS } from '../../battery/sp800-90b/index.ts';
import type { AuditReport } from '../report.ts';
import type { Sp80090bSection } from '../stages/sp800-90b/index.ts';
import { failures } from '../verdict.ts';
import { counted } from '../wording.ts';
import { table } from './table.ts';

/** Estimates of two perfect sources differ by less than this ratio. */
const CLEARLY_BELOW_CONTROL = 0.85;
/** SP 800-90C counts a vetted conditioner's output as full entropy when 64 more bits went in than came out. */
const ENTROPY_FOR_A_KEY: number = 256 + 64;

function estimatesTable(section: Sp80090bSection): string[] {
  const views = (['literal', 'bitstring'] as const).filter((view) =>
    Object.values(section[view]).some((estimate) => estimate !== null),
  );
  const headings = { literal: 'Per sample', bitstring: 'Per bit' };
  return table([
    ['Estimator', ...views.flatMap((view) => [headings[view], 'Control'])],
    ...ESTIMATORS.map(({ key, title }) => [
      title,
      ...views.flatMap((view) => [section, section.control].map((source) => source[view][key]?.toFixed(3) ?? '-')),
    ]),
  ]);
}

export const RAW_SOURCE_LEAD =
  'A raw noise source is expected to fail here: only its conditioned output should pass. If this is one:';

/** The steps that follow RAW_SOURCE_LEAD. There are none unless the source looks unconditioned. */
export function rawSourceAdvice({ verdict, input, checks, sp80090b, health }: AuditReport): string[] {
  if (!sp80090b?.assessed || !sp80090b.control.assessed || !health) return [];
  const { assessed, control, bitsPerSample } = sp80090b;
  // The 8 bits kept of a converter's bell-shaped samples may score as well as the control.
  const isWideAndUneven =
    input.bitsPerSample > bitsPerSample && failures(checks).some(({ name }) => name === 'Value counts');
  const isLow = verdict === 'fail' && assessed < CLEARLY_BELOW_CONTROL * Number(control.assessed);
  const claim = Number((Math.floor(assessed * 1e4) / 1e4).toFixed(4));
  if (claim === 0 || !(isWideAndUneven || isLow)) return [];
  const failed = (health.atAssessed ?? [])
    .filter(({ status }) => status === 'fail')
    .map(({ title }) => title.toLowerCase());
  return [
    `give the conditioner ${counted(Math.ceil(ENTROPY_FOR_A_KEY / claim), 'sample')} for each 256 bits of output;`,
    `audit the raw samples with --only sp800-90b --claim ${claim}. ` +
      (failed.length === 0 ? 'The health tests hold at that claim.' : `Even that claim fails ${failed.join(' and ')}.`),
  ];
}

/** Undefined when no estimator had enough data. */
export function describeEstimate({ assessed, control, bitsPerSample }: Sp80090bSection): string | undefined {
  if (assessed === null || control.assessed === null) return undefined;
  return (
    `${assessed.toFixed(3)} bits in each ${bitsPerSample}-bit sample. ` +
    `A CSPRNG control of the same size scores ${control.assessed.toFixed(3)}.`
  );
}

export function estimateNotes({ notes, skipped }: Sp80090bSection): string[] {
  const mostNeeded = Math.max(...skipped.map(({ samplesNeeded }) => samplesNeeded));
  return [...notes, ...(skipped.length === 0 ? [] : [`The missing estimates need ${counted(mostNeeded, 'sample')}.`])];
}

export function entropyParagraphs(report: AuditReport): string[][] {
  const { sp80090b } = report;
  if (!sp80090b) return [];
  const estimate = describeEstimate(sp80090b);
  if (estimate === undefined) return [['Min-entropy (SP 800-90B): too little data.']];
  const advice = rawSourceAdvice(report).map((step) => `  - ${step}`);
  return [
    [
      `Min-entropy (SP 800-90B, no part of the verdict): ${estimate}`,
      ...estimatesTable(sp80090b),
      ...estimateNotes(sp80090b),
    ],
    advice.length === 0 ? [] : [RAW_SOURCE_LEAD, ...advice],
  ];
}
