// What a report must hold before it is drawn, since it may have been saved and read back. Other fields are not looked at.
import { z } from 'zod';
import { NeurandError } from '../core/error.ts';
import { printable } from '../core/printable.ts';
import { VERDICTS } from '../wire/evidence.ts';
import { OUTCOMES } from './check.ts';
import { REPORT_FORMAT_VERSION } from './report.ts';
import { amount, count, share, size, text, width } from './stages/fields.ts';
import { loadViews } from './stages/registry.ts';

const band = z.object({ low: amount, high: amount });

const check = z.object({
  name: text,
  outcome: z.enum(OUTCOMES),
  pValue: share.nullable(),
  budget: share,
  finding: text,
  cause: text.nullable(),
});

const bins = z.array(z.object({ firstValue: amount, lastValue: amount, count, expected: amount, band })).min(1);
const correlation = z.object({ lag: size, value: amount });
const point = z.object({ frequency: share, power: amount.nonnegative() });
const pictures = z.object({
  bitmap: z
    .object({ width: size, samples: count, pixels: z.base64().min(1) })
    .refine(({ width, pixels }) => Buffer.byteLength(pixels, 'base64') % width === 0, 'its pixels fill no whole rows'),
  histogram: bins,
  closeUp: bins.nullable(),
  bits: z.object({ ones: z.array(count).min(1), band }).nullable(),
  drift: z.object({ stretchSamples: size, means: z.array(amount), band }).nullable(),
  autocorrelation: z
    .object({
      samples: count,
      longestLag: size,
      band,
      lagsOutside: count,
      extremes: z.array(correlation).min(1),
      echo: correlation.nullable(),
    })
    .nullable(),
  spectrum: z.object({ samples: count, points: z.array(point).min(1), band, tones: z.array(point) }).nullable(),
});

const coverage = z.object({
  effort: text,
  leftOut: z.array(text),
  stages: z.array(z.object({ stage: text, samplesRead: count })),
  outOfReach: z.array(z.object({ kind: text, samplesNeeded: count.nullable() })),
  stoppedBy: z.enum(['failure', 'request']).optional(),
});

const reportSchema = z.object({
  formatVersion: z.literal(REPORT_FORMAT_VERSION, `this release reads only format ${REPORT_FORMAT_VERSION}`),
  verdict: z.enum(VERDICTS),
  reason: text.optional(),
  summary: text,
  coverage: coverage.optional(),
  falseAlarmBudget: share.positive(),
  input: z.object({
    format: text,
    samples: size,
    bitsPerSample: width,
    alphabetSize: size,
    lowestValue: amount,
    notes: z.array(text),
  }),
  model: z.object({ name: text, weightsSha256: text, label: text.optional() }).optional(),
  checks: z.array(check),
  diagnosis: z.array(z.object({ name: text, evidence: text, remedy: text })).optional(),
  pictures: pictures.optional(),
});

export async function checkReport(report: unknown): Promise<void> {
  for (const schema of [reportSchema, ...(await loadViews()).map((view) => view.schema)]) {
    const [issue] = schema.safeParse(report).error?.issues ?? [];
    if (issue)
      throw new NeurandError('INVALID_INPUT', printable(`${['report', ...issue.path].join('.')}: ${issue.message}`));
  }
}
