// Loaded when it is first asked for, since the schema library takes longer to load than the rest of the server.
import { readFileSync } from 'node:fs';
import { OpenAPIHono, type RouteConfig, z } from '@hono/zod-openapi';
import { packagePath } from '../../files/package-path.ts';
import { MAX_REPLY_BYTES } from '../../wire/contract.ts';
import { MAX_DRAWS } from '../../wire/draws.ts';
import { STATUSES } from './replies.ts';
import type { Operation, Route } from './route.ts';
import * as schemas from './schemas.ts';

type Responses = RouteConfig['responses'];
type Status = (typeof STATUSES)[keyof typeof STATUSES];

interface Description {
  summary: string;
  responses: Responses;
  /** Beyond those that follow from the route's access and fields. */
  errors?: Status[];
}

function reply(description: string, schema: z.ZodType, type: string = 'application/json'): Responses[number] {
  return { description, content: { [type]: { schema } } };
}

const BYTES: Responses = {
  200: {
    description: 'The bytes: raw, or as text in the format that was asked for.',
    headers: schemas.byteHeaders,
    content: {
      'application/octet-stream': { schema: z.string().openapi({ format: 'binary' }) },
      'text/plain': { schema: z.string() },
    },
  },
};

const DESCRIPTIONS: Record<Operation, Description> = {
  GetBytes: { summary: `Up to ${MAX_REPLY_BYTES} bytes in one reply`, responses: BYTES, errors: [404, 503] },
  StreamBytes: {
    summary: 'Any amount, and endless without a count. A stream that fails is cut, never ended in order',
    responses: BYTES,
    errors: [404, 503],
  },
  GetDraws: {
    summary: `Up to ${MAX_DRAWS} numbers or UUIDs, a permutation or a sample`,
    responses: { 200: reply('With a seed, what the embedded generator gives.', schemas.draws) },
    errors: [404, 503],
  },
  ListModels: { summary: 'The served models', responses: { 200: reply('The first is the default.', schemas.models) } },
  GetHealth: { summary: 'The state of the guard and of each model', responses: { 200: reply('Now.', schemas.health) } },
  ListAudits: { summary: 'The stored audits', responses: { 200: reply('Newest first.', schemas.audits) } },
  GetAudit: {
    summary: 'One stored audit',
    responses: { 200: reply('With its report.', schemas.audit) },
    errors: [404],
  },
  SelfTest: {
    summary: 'Runs the nightly audit now',
    responses: {
      200: reply('One a line: progress, then the audit or an error.', schemas.selfTestEvent, 'application/x-ndjson'),
    },
    errors: [404, 503],
  },
  Liveness: { summary: 'The liveness probe', responses: { 200: reply('The server runs.', schemas.probe) } },
  Readiness: {
    summary: 'The readiness probe',
    responses: {
      200: reply('Ready.', schemas.probe),
      503: reply('Draining, or the default model and its fallbacks are quarantined.', schemas.probe),
    },
  },
  Metrics: {
    summary: 'Prometheus metrics',
    responses: { 200: reply('In the text format.', z.string(), 'text/plain') },
  },
  OpenApi: { summary: 'This document', responses: { 200: reply('OpenAPI 3.1.', z.looseObject({})) } },
  AuditPage: {
    summary: 'One stored audit, as a page',
    responses: { 200: reply('For people.', z.string(), 'text/html') },
    errors: [404],
  },
  StatusPage: { summary: 'The status page', responses: { 200: reply('For people.', z.string(), 'text/html') } },
};

const SECURITY: Record<Route['access'], RouteConfig['security']> = {
  open: [],
  token: [{ bearer: [] }],
  browser: [{ bearer: [] }, { basic: [] }],
};

function errorResponses({ access, fields }: Route, others: Status[] = []): Responses {
  const statuses = [403, 500, ...(access === 'open' ? [] : [401, 429]), ...(fields ? [400] : []), ...others];
  return Object.fromEntries(
    statuses.map((status) => {
      const codes = Object.entries(STATUSES).flatMap(([code, its]) => (its === status ? [code] : []));
      return [
        status,
        { ...reply(codes.join(' or '), schemas.failure), ...(status === 429 && { headers: schemas.retryHeaders }) },
      ];
    }),
  );
}

function requestOf(operation: Operation, { path, fields }: Route, method: string): RouteConfig['request'] {
  if (!fields) return path.includes('{id}') ? { params: z.object({ id: z.string() }) } : undefined;
  const isNeeded = (name: string): boolean => name === (operation === 'GetBytes' ? 'count' : 'draw');
  const schema = z.strictObject(
    Object.fromEntries(
      fields.map((name) => [name, isNeeded(name) ? schemas.fields[name] : schemas.fields[name].optional()]),
    ),
  );
  return method === 'GET' ? { query: schema } : { body: { content: { 'application/json': { schema } } } };
}

export function describeRoutes(routes: Record<Operation, Route>): object {
  const app = new OpenAPIHono();
  const registry = app.openAPIRegistry;
  registry.registerComponent('securitySchemes', 'bearer', { type: 'http', scheme: 'bearer' });
  registry.registerComponent('securitySchemes', 'basic', {
    type: 'http',
    scheme: 'basic',
    description: 'For browsers: any user name, with the token as the password.',
  });
  for (const [operation, route] of Object.entries(routes) as [Operation, Route][]) {
    const { summary, responses, errors } = DESCRIPTIONS[operation];
    for (const [index, method] of route.methods.entries()) {
      registry.registerPath({
        operationId: index === 0 ? operation : `${operation}ByPost`,
        method: method === 'GET' ? 'get' : 'post',
        path: route.path,
        summary,
        security: SECURITY[route.access],
        request: requestOf(operation, route, method),
        responses: { ...responses, ...errorResponses(route, errors) },
      });
    }
  }
  const { name, version, description } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  return app.getOpenAPI31Document({ openapi: '3.1.0', info: { title: name, version, description } });
}
