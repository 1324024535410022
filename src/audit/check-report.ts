// What a report must hold before it is drawn, since it may have been saved and read back. Other fields are not looked at.
import { z } from 'zod';
import { ESTIMATORS } from '../battery/sp800-90b/index.ts';
import { NeurandError } from '../core/error.ts';
import { printable } from '../core/printable.ts';
import { VERDICTS } from '../wire/evidence.ts';
import { REPORT_FORMAT_VERSION } from './report.ts';

const text = z.string();
const count = z.int().nonnegative();
const size = z.int().positive();
const share = z.number().min(0).max(1);
const amount = z.number();
const width = size.max(32);
const band = z.object({ low: amount, high: amount });

const check = z.object({
  name: text,
  outcome: z.enum(['pass', 'fail', 'too-little-data', 'not-applicable']),
  pValue: share.nullable(),
  budget: share,
  finding: text,
  cause: text.nullable(),
});

const row = z.object({ test: text, passed: count, total: count, histogram: z.array(count).length(10) });
const sp80022 = z.object({ sequences: count, sequenceBits: count, unusedBits: count, rows: z.array(row) });

const estimates = z.object(Object.fromEntries(ESTIMATORS.map(({ key }) => [key, amount.nullable()])));
const assessment = z.object({ assessed: amount.nullable(), literal: estimates, bitstring: estimates });
const sp80090b = assessment.extend({
  samples: count,
  bitsPerSample: width,
  skipped: z.array(z.object({ samplesNeeded: count })),
  notes: z.array(text),
  control: assessment,
});

const predictor = z.object({
  name: text,
  part: z.object({ shift: count, bits: width }),
  trials: count,
  learnedSamples: count,
  accuracy: share,
  baseline: share,
  sigma: amount,
  spread: amount,
  minEntropy: amount,
  broken: z.boolean(),
  weakness: text.nullable(),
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

const reportSchema = z.object({
  formatVersion: z.literal(REPORT_FORMAT_VERSION, `this release reads only format ${REPORT_FORMAT_VERSION}`),
  verdict: z.enum(VERDICTS),
  summary: text,
  falseAlarmBudget: share.positive(),
  input: z.object({ samples: size, bitsPerSample: width, alphabetSize: size, notes: z.array(text) }),
  model: z.object({ name: text, weightsSha256: text, label: text.optional() }).optional(),
  checks: z.array(check),
  sp80022: sp80022.optional(),
  sp80090b: sp80090b.optional(),
  health: z
    .object({ claim: amount, atAssessed: z.array(z.object({ status: text, title: text })).nullable() })
    .optional(),
  predictors: z.array(predictor).optional(),
  diagnosis: z.array(z.object({ name: text, evidence: text, remedy: text })).optional(),
  pictures: pictures.optional(),
});

export function checkReport(report: unknown): void {
  const [issue] = reportSchema.safeParse(report).error?.issues ?? [];
  if (issue)
    throw new NeurandError('INVALID_INPUT', printable(`${['report', ...issue.path].join('.')}: ${issue.message}`));
}
