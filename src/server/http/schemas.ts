// The shapes in the OpenAPI document. The compiler holds each to the type that the routes send.
import { z } from '@hono/zod-openapi';
import { BYTE_FORMATS } from '../../generator/byte-format.ts';
import { MODEL_HEADER, type ModelInfo, RETRY_AFTER_HEADER, WEIGHTS_HEADER } from '../../wire/contract.ts';
import { DRAW_PARAMETERS, PARAMETER_NAMES, type ParameterName } from '../../wire/draws.ts';
import {
  AUDIT_TRIGGERS,
  type AuditSummary,
  GUARD_STATES,
  HEALTH_STATUSES,
  type Health,
  type SelfTestEvent,
  type StoredAudit,
  VERDICTS,
} from '../../wire/evidence.ts';
import type { FieldName } from './fields.ts';
import { STATUSES } from './replies.ts';

const time = z.iso.datetime();
const count = z.int().nonnegative();
const position = z.union([count, z.string().regex(/^\d{1,20}$/)]);
const weightsSha256 = z.string().regex(/^[\da-f]{64}$/);
const status = z.enum(HEALTH_STATUSES);

function numberParameter(name: ParameterName): [ParameterName, z.ZodType] {
  const takers = Object.entries<readonly string[]>(DRAW_PARAMETERS).filter(([, names]) => names.includes(name));
  return [name, z.number().describe(`For ${takers.map(([draw]) => draw).join(' and ')}.`)];
}

export const fields: Record<FieldName, z.ZodType> = {
  ...(Object.fromEntries(PARAMETER_NAMES.map(numberParameter)) as Record<ParameterName, z.ZodType>),
  weights: z.union([z.array(z.number()), z.string()]).describe('For sample. In a query, with commas between.'),
  replace: z.boolean().describe('For sample.'),
  draw: z.enum(Object.keys(DRAW_PARAMETERS)),
  count: position.describe('How many bytes or values. In a body, integers from 2^53 on go in strings.'),
  format: z.enum(BYTE_FORMATS).describe('Raw by default.'),
  seed: z.union([z.string().min(1), z.int()]).describe('Makes the bytes reproducible, and so unfit for secrets.'),
  seedHex: z
    .string()
    .regex(/^([\da-fA-F]{2})+$/)
    .describe('A binary seed, in place of `seed`.'),
  offset: position.describe('The position in the seeded stream, in bytes.'),
  model: z.string().describe('The name of a served model.'),
};

export const byteHeaders = z.object({ [MODEL_HEADER]: z.string(), [WEIGHTS_HEADER]: weightsSha256 });
export const retryHeaders = z.object({ [RETRY_AFTER_HEADER]: count.describe('Seconds.') });

export const failure = z
  .strictObject({ error: z.strictObject({ code: z.enum(Object.keys(STATUSES)), message: z.string() }) })
  .openapi('Failure');

export const probe = z.strictObject({ status: z.enum([...status.options, 'draining']) }).openapi('Probe');

const modelShape = { name: z.string(), weightsSha256 };
const model = z.strictObject(modelShape).openapi('Model') satisfies z.ZodType<ModelInfo>;

export const draws = z
  .strictObject({
    model,
    values: z.union([z.array(z.number()), z.array(z.uuid())]),
    nextOffset: z.string().optional().describe('With a seed: the offset at which the next call goes on.'),
  })
  .openapi('Draws');

export const models = z.strictObject({ models: z.array(model) });

export const health = z
  .strictObject({
    status,
    guard: z.strictObject({
      state: z.enum(GUARD_STATES),
      reason: z.string().optional(),
      restarts: count,
      canaryCaughtAt: time.optional(),
      nextAuditAt: time.optional(),
    }),
    models: z.array(
      z.strictObject({
        ...modelShape,
        quarantine: z.strictObject({ since: time, reason: z.string() }).optional(),
        margin: z.strictObject({ layers: count, deepestBroken: count }).optional(),
        scoreBits: z.number(),
        samplesAttacked: z.number(),
      }),
    ),
  })
  .openapi('Health') satisfies z.ZodType<Health>;

const summaryShape = {
  id: z.string(),
  model,
  trigger: z.enum(AUDIT_TRIGGERS),
  startedAt: time,
  finishedAt: time,
  verdict: z.enum(VERDICTS),
  summary: z.string(),
};
const summary = z.strictObject(summaryShape).openapi('AuditSummary') satisfies z.ZodType<AuditSummary>;

export const audits = z.strictObject({ audits: z.array(summary) });

export const audit = z
  .strictObject({
    ...summaryShape,
    formatVersion: count,
    report: z.looseObject({}).describe('What `neurand audit --json` prints.'),
  })
  .openapi('StoredAudit') satisfies z.ZodType<StoredAudit>;

export const selfTestEvent = z
  .union([z.strictObject({ progress: z.number().min(0).max(1) }), z.strictObject({ audit }), failure])
  .openapi('SelfTestEvent') satisfies z.ZodType<SelfTestEvent>;
