// Plain clients with one shape for both protocols. Unlike the SDK, they hide nothing by retrying or mixing.
import { once } from 'node:events';
import { request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { buffer, json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { credentials, loadPackageDefinition, Metadata, status } from '@grpc/grpc-js';
import { loadSync } from '@grpc/proto-loader';
import { protoPath as healthProtoPath } from 'grpc-health-check';
import { expect, onTestFinished, vi } from 'vitest';
import { loadModel } from '../../src/generator/model.ts';
import { projectRoot } from '../support/cli.ts';
import { listen } from '../support/servers.ts';

export const PROTOCOLS = ['http', 'grpc'];
export const PATIENCE = { timeout: 60_000, interval: 50 };

const protos = loadPackageDefinition(
  loadSync([join(projectRoot, 'proto/neurand/v1/random.proto'), healthProtoPath], { defaults: true }),
);

export async function serverForTest(options = {}, models = [loadModel()]) {
  const server = await listen(models, options);
  onTestFinished(server.close);
  return server;
}

/** Node's own request, since `fetch` will not set Host or the Sec-Fetch headers. */
export async function send(url, { body, ...options } = {}) {
  const request = (url.startsWith('https') ? secureRequest : plainRequest)(url, { agent: false, ...options });
  onTestFinished(() => request.destroy());
  const [response] = await once(request.end(body), 'response');
  request.on('error', () => {});
  return response.on('error', () => {});
}

function httpClient({ httpUrl }, { token, ca, host }) {
  const headers = { ...(token && { authorization: `Bearer ${token}` }), ...(host && { host }) };
  async function call(path, fields) {
    const post = fields && { method: 'POST', body: JSON.stringify(fields) };
    const response = await send(httpUrl + path, { headers, ca, ...post });
    if (response.statusCode === 200) return response;
    const { error } = await json(response);
    throw { ...error, status: response.statusCode, retryAfter: response.headers['retry-after'] };
  }
  const modelOf = (response) => response.headers['neurand-model'];
  return {
    async bytes(fields) {
      const response = await call('/v1/bytes', fields);
      return { model: modelOf(response), data: await buffer(response) };
    },
    async *stream(fields = {}) {
      const response = await call('/v1/stream', fields);
      try {
        for await (const data of response) yield { model: modelOf(response), data };
      } catch {
        throw { code: 'CUT' };
      }
    },
    draws: async (fields) => json(await call('/v1/draws', fields)),
    models: async () => (await json(await call('/v1/models'))).models,
    health: async () => json(await call('/v1/health')),
    audits: async () => (await json(await call('/v1/audits'))).audits,
    audit: async (id) => json(await call(`/v1/audits/${encodeURIComponent(id)}`)),
    async *selfTest(fields = {}) {
      const response = await call('/v1/self-test', fields);
      try {
        for await (const line of createInterface({ input: response })) {
          const event = JSON.parse(line);
          if (event.error) throw event.error;
          yield event;
        }
      } finally {
        response.destroy();
      }
    },
    isReady: async () => (await send(`${httpUrl}/readyz`, { ca })).resume().statusCode === 200,
  };
}

function fromStatus({ code, details, metadata }) {
  if (details.includes('RST_STREAM') || details === 'Connection dropped') return { code: 'CUT' };
  const [ownCode] = metadata.get('neurand-code');
  return { code: ownCode ?? status[code], status: code, message: details, retryAfter: metadata.get('retry-after')[0] };
}

function grpcClient({ grpcUrl }, { token, ca, host }) {
  const settings = [
    new URL(grpcUrl).host.replace('127.0.0.1', ca ? 'localhost' : '127.0.0.1'),
    ca ? credentials.createSsl(Buffer.from(ca)) : credentials.createInsecure(),
    {
      'grpc.use_local_subchannel_pool': 1,
      'grpc.enable_retries': 0,
      'grpc.enable_http_proxy': 0,
      ...(host && { 'grpc.default_authority': host }),
    },
  ];
  const client = new protos.neurand.v1.RandomService(...settings);
  const probes = new protos.grpc.health.v1.Health(...settings);
  onTestFinished(() => {
    client.close();
    probes.close();
  });
  const metadata = new Metadata();
  if (token) metadata.set('authorization', `Bearer ${token}`);

  const unary = (method, request = {}) =>
    promisify(client[method].bind(client))(request, metadata).catch((error) => Promise.reject(fromStatus(error)));
  async function* replies(call, toEvent) {
    call.on('error', () => {});
    try {
      for await (const reply of call) yield toEvent(reply);
    } catch (error) {
      throw fromStatus(error);
    } finally {
      call.cancel();
    }
  }
  const toPiece = ({ model, data }) => ({ model: model.name, data });
  const SERVING = 1;
  return {
    bytes: (fields) => unary('GetBytes', fields).then(toPiece),
    stream: (fields = {}) => replies(client.StreamBytes(fields, metadata), toPiece),
    async draws(fields) {
      const { numbers, uuids, model, nextOffset } = await unary('GetDraws', fields);
      return { values: [...numbers, ...uuids], model, nextOffset };
    },
    models: async () => (await unary('ListModels')).models,
    health: () => unary('GetHealth'),
    audits: async () => (await unary('ListAudits')).audits,
    audit: async (id) => JSON.parse((await unary('GetAudit', { id })).json),
    selfTest: (fields = {}) =>
      replies(client.SelfTest(fields, metadata), ({ audit, progress }) =>
        audit ? { audit: JSON.parse(audit.json) } : { progress },
      ),
    isReady: async (service = '') => (await promisify(probes.Check.bind(probes))({ service })).status === SERVING,
    watchReadiness: () => replies(probes.Watch({}), (reply) => reply.status === SERVING),
  };
}

/** A refusal is `{ code, message, status, retryAfter }`, and a stream that is cut without one is `{ code: 'CUT' }`. */
export const connect = (protocol, server, options = {}) =>
  (protocol === 'http' ? httpClient : grpcClient)(server, options);

export async function toArray(items) {
  const gathered = [];
  for await (const item of items) gathered.push(item);
  return gathered;
}

export const joined = async (pieces) => Buffer.concat((await toArray(pieces)).map(({ data }) => data));

/** Reads and drops a stream's pieces. Resolves to the code that ended it, or to OK. */
export async function outcomeOf(pieces, onPiece = (_piece) => {}) {
  try {
    for await (const piece of pieces) onPiece(piece);
    return 'OK';
  } catch ({ code }) {
    return code;
  }
}

/** A stream that has delivered its first piece, and that nobody reads until the test does. */
export async function begun(pieces) {
  await pieces.next();
  return pieces;
}

export async function metric({ httpUrl }, series, token?) {
  const text = await (
    await fetch(`${httpUrl}/metrics`, { headers: token && { authorization: `Bearer ${token}` } })
  ).text();
  const line = text.split('\n').find((candidate) => candidate.startsWith(`${series} `));
  return line === undefined ? undefined : Number(line.slice(series.length));
}

export const untilMetric = (server, series, value) =>
  vi.waitFor(async () => expect(await metric(server, series)).toBe(value), PATIENCE);
