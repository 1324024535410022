import { once } from 'node:events';
import { createServer, type RequestListener, type ServerOptions } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { Socket } from 'node:net';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { type Context, Hono } from 'hono';
import { invalidArgument, NeurandError } from '../../core/error.ts';
import { Call } from '../call.ts';
import { type Adapter, MAX_REQUEST_BYTES } from '../listener.ts';
import type { HttpParts } from '../parts.ts';
import { addBodyFields, queryFields } from './fields.ts';
import { PREFLIGHT_HEADERS } from './origins.ts';
import { errorBody, json, refusal } from './replies.ts';
import type { Route } from './route.ts';

type Env = { Bindings: HttpBindings };
type Answerer<Parts = HttpParts> = Omit<Route<Parts>, 'methods' | 'path'>;

/** What a port serves. */
export interface Site<Parts> {
  /** By the name that each has in logs and metrics. */
  routes: Record<string, Route<Parts>>;
  /** A path to suggest to a client that has asked for an unknown one. */
  example: string;
  isDraining(): boolean;
}

const MAX_PIPELINED = 256;
const IDLE_SWEEP_MS = 50;

/** A browser sends its preflight without the token. */
const PREFLIGHT: Answerer = {
  access: 'open',
  answer: () => new Response(null, { status: 204, headers: PREFLIGHT_HEADERS }),
};

function noRoute(example: string): Answerer {
  return {
    access: 'browser',
    answer(): never {
      throw new NeurandError('NOT_FOUND', `no such route; try GET ${example}`);
    },
  };
}

/** The refusal of the methods that a route does not take. It asks for the same token as the route. */
function wrongMethod({ methods, path, access, isPage }: Route<never>): Answerer {
  const allow = methods.flatMap((method) => (method === 'GET' ? ['GET', 'HEAD'] : method)).join(', ');
  return {
    access,
    isPage,
    answer: ({ call }) =>
      json(errorBody(call.fail(invalidArgument(`the method for ${path}`, `one of ${allow}`))), 405, { allow }),
  };
}

function createApp<Parts extends HttpParts>(parts: Parts, site: Site<Parts>): Hono<Env> {
  // One handler a route, since any middleware would take Hono off its fast path.
  const handler =
    (operation: string, route: Answerer<Parts>) =>
    async ({ env: node, req: request }: Context<Env>): Promise<Response> => {
      const { incoming, outgoing } = node;
      const call = new Call('http', operation, outgoing, parts);
      const isNavigation = route.access === 'browser' && incoming.headers['sec-fetch-dest'] === 'document';
      let response: Response;
      try {
        parts.origins.check(node, isNavigation);
        call.admit(route.access, incoming.headers.host, incoming.headers.authorization);
        const fields = route.fields ? queryFields(incoming, route.fields) : {};
        if (route.fields && incoming.method === 'POST') await addBodyFields(fields, incoming, route.fields);
        response = await route.answer({ parts, call, fields, node, request });
      } catch (error) {
        response = refusal(call.fail(error), isNavigation || route.isPage === true);
      }
      if (response === RESPONSE_ALREADY_SENT) return response;
      if (site.isDraining()) outgoing.shouldKeepAlive = false;
      // Most replies leave at once, and need no timer.
      outgoing.on('prefinish', () => outgoing.writableFinished || call.awaitClient());
      return response;
    };

  const app = new Hono<Env>();
  const unanswered = new Hono<Env>().notFound(handler('Unknown', noRoute(site.example)));
  for (const [operation, route] of Object.entries(site.routes)) {
    const path = route.path.replace('{id}', ':id');
    app.on(route.methods, path, handler(operation, route));
    unanswered.all(path, handler('Unknown', wrongMethod(route)));
  }
  return app.options('*', handler('Preflight', PREFLIGHT)).notFound(({ req, env }) => unanswered.fetch(req.raw, env));
}

/** Node starts on pipelined requests at once. Here each waits for its turn, so a connection holds one reply at a time. */
function oneAtATime(listener: RequestListener): RequestListener {
  const queues = new WeakMap<Socket, { length: number }>();
  return (incoming, outgoing) => {
    if (outgoing.socket) return listener(incoming, outgoing);
    const { socket } = incoming;
    const queue = queues.get(socket) ?? { length: 0 };
    queues.set(socket, queue);
    if (++queue.length > MAX_PIPELINED) socket.destroy();
    once(outgoing, 'socket').then(() => {
      queue.length--;
      listener(incoming, outgoing);
    });
  };
}

/** Hono catches whatever a route throws, so only a request that makes no URL gets here. */
function refuseAddress(): Response {
  return refusal(invalidArgument('the host and path', 'a valid URL'), false);
}

export function httpAdapter<Parts extends HttpParts>(parts: Parts, site: Site<Parts>): Adapter {
  const { certificate, timeouts, closed } = parts;
  const options: ServerOptions = {
    maxHeaderSize: MAX_REQUEST_BYTES,
    headersTimeout: timeouts.requestMs,
    requestTimeout: timeouts.requestMs,
    connectionsCheckingInterval: Math.ceil(timeouts.requestMs / 4),
    keepAliveTimeout: timeouts.connectionMs,
  };
  const listener = oneAtATime(getRequestListener(createApp(parts, site).fetch, { errorHandler: refuseAddress }));
  const server = certificate
    ? certificate.keepCurrent(
        createSecureServer({ ...options, ...certificate.pair, handshakeTimeout: timeouts.requestMs }, listener),
      )
    : createServer(options, listener);

  return {
    protocol: 'http',
    server,
    onDrained(): void {
      const sweep = setInterval(() => server.closeIdleConnections(), IDLE_SWEEP_MS).unref();
      closed.addEventListener('abort', () => clearInterval(sweep));
    },
  };
}
