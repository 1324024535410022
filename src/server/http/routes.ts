// The one list of routes: the adapter serves it, and openapi.ts describes it.
import { toByteFormat } from '../../generator/byte-format.ts';
import { PARAMETER_NAMES } from '../../wire/draws.ts';
import type { FieldName } from './fields.ts';
import * as replies from './replies.ts';
import type { Answer, Operation, Route } from './route.ts';

const BYTE_FIELDS: FieldName[] = ['count', 'format', 'seed', 'seedHex', 'offset', 'model'];

let openApiDocument: object | undefined;

export const ROUTES: Record<Operation, Route> = {
  GetBytes: {
    methods: ['GET', 'POST'],
    path: '/v1/bytes',
    access: 'token',
    fields: BYTE_FIELDS,
    answer({ parts, fields, call }): Answer {
      const format = toByteFormat(fields.format);
      return replies.bytes(parts.service.bytes(fields, call), format);
    },
  },
  StreamBytes: {
    methods: ['GET', 'POST'],
    path: '/v1/stream',
    access: 'token',
    fields: BYTE_FIELDS,
    answer({ parts, fields, call, node }): Answer {
      const format = toByteFormat(fields.format);
      return replies.stream(parts.service.stream(fields, call), format, call, node);
    },
  },
  GetDraws: {
    methods: ['GET', 'POST'],
    path: '/v1/draws',
    access: 'token',
    fields: ['draw', 'count', 'seed', 'seedHex', 'offset', 'model', ...PARAMETER_NAMES],
    answer: async ({ parts, fields, call }): Promise<Response> =>
      replies.draws(await parts.service.draws(fields, call)),
  },
  ListModels: {
    methods: ['GET'],
    path: '/v1/models',
    access: 'browser',
    answer: ({ parts }): Answer => replies.json({ models: parts.service.models.list() }),
  },
  GetHealth: {
    methods: ['GET'],
    path: '/v1/health',
    access: 'browser',
    answer: ({ parts }): Answer => replies.json(parts.service.guard.health()),
  },
  ListAudits: {
    methods: ['GET'],
    path: '/v1/audits',
    access: 'browser',
    answer: async ({ parts }): Promise<Response> => replies.json({ audits: await parts.service.guard.audits() }),
  },
  GetAudit: {
    methods: ['GET'],
    path: '/v1/audits/{id}',
    access: 'browser',
    answer: async ({ parts, request }): Promise<Response> =>
      replies.json(await parts.service.guard.audit(request.param('id'))),
  },
  SelfTest: {
    methods: ['POST'],
    path: '/v1/self-test',
    access: 'token',
    fields: ['model'],
    answer: ({ parts, fields, call, node }): Answer =>
      replies.jsonLines(parts.service.selfTest(fields.model, call), call, node.outgoing),
  },
  // Never 503: a quarantine survives the restart that a failed liveness probe would bring.
  Liveness: {
    methods: ['GET'],
    path: '/healthz',
    access: 'open',
    answer: ({ parts }): Answer => replies.json({ status: parts.service.status() }),
  },
  Readiness: {
    methods: ['GET'],
    path: '/readyz',
    access: 'open',
    answer: ({ parts: { service } }): Answer =>
      replies.json({ status: service.status() }, service.isReady() ? 200 : 503),
  },
  Metrics: {
    methods: ['GET'],
    path: '/metrics',
    access: 'browser',
    async answer({ parts }): Promise<Response> {
      const { scrape } = await import('../telemetry/metrics.ts');
      const { text, contentType } = await scrape(parts);
      return replies.text(text, contentType);
    },
  },
  OpenApi: {
    methods: ['GET'],
    path: '/openapi.json',
    access: 'browser',
    async answer(): Promise<Response> {
      openApiDocument ??= (await import('./openapi.ts')).describeRoutes(ROUTES);
      return replies.json(openApiDocument);
    },
  },
  StatusPage: {
    methods: ['GET'],
    path: '/',
    access: 'browser',
    isPage: true,
    answer: async ({ parts, call }): Promise<Response> => replies.page(await parts.pages.status(call)),
  },
  AuditPage: {
    methods: ['GET'],
    path: '/audits/{id}',
    access: 'browser',
    isPage: true,
    answer: async ({ parts, request, call }): Promise<Response> =>
      replies.page(await parts.pages.audit(request.param('id'), call)),
  },
};
