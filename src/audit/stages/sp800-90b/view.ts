import { z } from 'zod';
import { samplesForFullEntropy } from '../../../battery/sp800-90b/conditioning.ts';
import { ESTIMATORS } from '../../../battery/sp800-90b/index.ts';
import { claimable } from '../../../credit/claim.ts';
import { failures } from '../../check.ts';
import { counted, extentOf } from '../../wording.ts';
import { amount, count, text, width } from '../fields.ts';
import { defineView, type Item, type Panel, type ReportCore, type RowsChart } from '../view.ts';
import { isClearlyLow } from './control.ts';

const KEY_BITS: number = 256;
const UNITS = { literal: 'sample', bitstring: 'bit' } as const;

const estimates = z.object(Object.fromEntries(ESTIMATORS.map(({ key }) => [key, amount.nullable()])));
const assessment = z.object({ assessed: amount.nullable(), literal: estimates, bitstring: estimates });
const section = assessment.extend({
  samples: count,
  bitsPerSample: width,
  skipped: z.array(z.object({ samplesNeeded: count })),
  notes: z.array(text),
  control: assessment,
  credit: z.object({ bits: amount, isDeterministic: z.boolean(), reason: text }).optional(),
});
const health = z.object({ claim: amount, atAssessed: z.array(z.object({ status: text, title: text })).nullable() });
const schema = z.object({ sp80090b: section.optional(), health: health.optional() });

type Section = z.infer<typeof section>;
type Report = z.infer<typeof schema> & ReportCore;
type Track = keyof typeof UNITS;

function estimatesTable(section: Section, tracks: Track[]): Item {
  return {
    kind: 'table',
    summary: 'All figures',
    headings: ['Estimator', ...tracks.flatMap((track) => [`Per ${UNITS[track]}`, 'Control'])],
    rows: ESTIMATORS.filter(({ key }) => tracks.some((track) => section[track][key] !== null)).map(({ key, title }) => [
      title,
      ...tracks.flatMap((track) => [section, section.control].map((source) => source[track][key]?.toFixed(3) ?? '-')),
    ]),
  };
}

function estimatesChart(section: Section, track: Track): RowsChart {
  return {
    kind: 'rows',
    label: `Bits of min-entropy a ${UNITS[track]}`,
    range: { low: 0, high: track === 'literal' ? section.bitsPerSample : 1 },
    mark: 'bar',
    legend: { value: 'This source', reference: 'CSPRNG control' },
    rows: ESTIMATORS.flatMap(({ key, title }) => {
      const [value, reference] = [section[track][key], section.control[track][key] ?? undefined];
      if (value === null) return [];
      return { name: title, figures: `${value.toFixed(2)} / ${reference?.toFixed(2) ?? '-'}`, value, reference };
    }),
  };
}

/** There is none unless the source looks unconditioned, and has entropy to be credited with. */
function rawSourceAdvice({ verdict, input, checks, sp80090b, health }: Report): Item[] {
  if (!sp80090b?.credit || !health || verdict !== 'fail') return [];
  const { credit, control, bitsPerSample } = sp80090b;
  // The 8 bits kept of a converter's bell-shaped samples may score as well as the control.
  const isWideAndUneven =
    input.bitsPerSample > bitsPerSample && failures(checks).some(({ name }) => name === 'Value counts');
  const claim = claimable(credit.bits);
  if (claim === 0 || !(isWideAndUneven || isClearlyLow(credit.bits, control))) return [];
  const failed = (health.atAssessed ?? [])
    .filter(({ status }) => status === 'fail')
    .map(({ title }) => title.toLowerCase());
  const lead = 'A raw noise source is expected to fail here: only its conditioned output should pass. If this is one:';
  const samples = counted(samplesForFullEntropy(KEY_BITS, claim), 'sample');
  const entries = [
    `give a vetted conditioner, such as SHA-256, ${samples} for each ${KEY_BITS} bits of output. XOR or a CRC will not do;`,
    `audit the raw samples with --only sp800-90b --claim ${claim}. ` +
      (failed.length === 0 ? 'The health tests hold at that claim.' : `Even that claim fails ${failed.join(' and ')}.`),
  ];
  return [{ kind: 'list', lead, entries }];
}

/** The credit leads where it is less than the estimate, so that no one takes the higher figure away. */
function headline({ assessed, control, bitsPerSample, credit }: Section): Item[] {
  if (assessed === null || control.assessed === null) return [];
  const estimate =
    `${assessed.toFixed(3)} bits in each ${bitsPerSample}-bit sample. ` +
    `A CSPRNG control of the same size scores ${control.assessed.toFixed(3)}.`;
  if (!credit || (credit.bits === assessed && !credit.isDeterministic)) {
    return [{ kind: 'finding', text: `Min-entropy estimate: ${estimate}` }];
  }
  const text = credit.isDeterministic
    ? `No entropy is credited, since the signal is deterministic: ${credit.reason}.`
    : `Min-entropy: at most ${credit.bits.toFixed(3)} bits a sample, since ${credit.reason}.`;
  return [
    { kind: 'finding', text, isFlaw: true },
    { kind: 'note', text: `The standard's estimators alone would give ${estimate}` },
  ];
}

/** The chart, the table and the notes. `neurand assess` shows them too. */
export function estimateItems(section: Section): Item[] {
  const { assessed, notes, skipped } = section;
  if (assessed === null) return [{ kind: 'note', text: 'Too little data for any estimator.' }];
  const tracks = (['literal', 'bitstring'] as const).filter((track) =>
    Object.values(section[track]).some((estimate) => estimate !== null),
  );
  const mostNeeded = Math.max(...skipped.map(({ samplesNeeded }) => samplesNeeded));
  const missing = skipped.length === 0 ? [] : [`The missing estimates need ${counted(mostNeeded, 'sample')}.`];
  return [
    {
      kind: 'charts',
      charts: tracks.map((track) => estimatesChart(section, track)),
      caption:
        'The estimates run low even for a perfect source, so a healthy one ends each bar near the control, not at ' +
        'full scale. The lowest sets the assessment.',
    },
    estimatesTable(section, tracks),
    ...[...notes, ...missing].map((text): Item => ({ kind: 'note', text })),
  ];
}

function show(report: Report): Panel[] {
  const { sp80090b, health, input } = report;
  if (!health) return [];
  const claim = counted(Number(health.claim.toFixed(4)), 'bit');
  const held: Item = { kind: 'note', text: `The health tests held each sample to ${claim} of entropy.` };
  if (!sp80090b) return [{ title: 'SP 800-90B health tests', items: [held] }];
  const items = [...headline(sp80090b), ...estimateItems(sp80090b), held, ...rawSourceAdvice(report)];
  return [{ title: 'SP 800-90B entropy estimates', extent: extentOf(sp80090b.samples, input.samples), items }];
}

export const view = defineView(schema, show);
