import type { HttpBindings } from '@hono/node-server';
import type { HonoRequest } from 'hono';
import type { Access } from '../access/gate.ts';
import type { Call } from '../call.ts';
import type { ServerParts } from '../parts.ts';
import type { FieldName, Fields } from './fields.ts';

/** A route's name in metrics and in the OpenAPI document. It is gRPC's name where gRPC has the same call. */
export type Operation =
  | 'GetBytes'
  | 'StreamBytes'
  | 'GetDraws'
  | 'ListModels'
  | 'GetHealth'
  | 'ListAudits'
  | 'GetAudit'
  | 'SelfTest'
  | 'Liveness'
  | 'Readiness'
  | 'Metrics'
  | 'OpenApi'
  | 'StatusPage'
  | 'AuditPage';

interface Exchange<Parts> {
  parts: Parts;
  call: Call;
  fields: Fields;
  request: HonoRequest<':id'>;
  node: HttpBindings;
}

export type Answer = Response | Promise<Response>;

export interface Route<Parts = ServerParts> {
  methods: ('GET' | 'POST')[];
  path: string;
  access: Access;
  isPage?: boolean;
  /** From the query, or from a POST's JSON body. A route without them ignores its query. */
  fields?: FieldName[];
  answer(exchange: Exchange<Parts>): Answer;
}
