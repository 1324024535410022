// Servers that speak each protocol and misbehave to order.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createHttp2Server } from 'node:http2';
import { connect, createServer as createTcpServer } from 'node:net';
import { pipeline } from 'node:stream';
import { promisify } from 'node:util';
import { Server, ServerCredentials } from '@grpc/grpc-js';
import { onTestFinished } from 'vitest';
import { serviceDefinition } from '../../src/wire/grpc-service.ts';

export const FAKE_MODEL = { name: 'fake', weightsSha256: 'f'.repeat(64) };

export const zeros = (count) => ({ data: Buffer.alloc(count), model: FAKE_MODEL });
export const silence = () => ({ hang: true });

export async function listenOnLoopback(server, scheme = 'http') {
  const sockets = [];
  await once(server.on('connection', (socket) => sockets.push(socket)).listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return `${scheme}://127.0.0.1:${server.address().port}`;
}

function fakeHttp(answer, calls) {
  const server = createServer(async (request, response) => {
    const fields = JSON.parse(Buffer.concat(await request.toArray()).toString() || '{}');
    calls.push({ ...fields, path: request.url, closed: once(response, 'close') });
    const { data, model, hang } = answer(Number(fields.count), fields);
    const label = model ? { 'neurand-model': model.name, 'neurand-weights-sha256': model.weightsSha256 } : {};
    response.writeHead(200, { 'content-type': 'application/octet-stream', ...label });
    if (data) response.write(data);
    if (!hang) response.end();
  });
  return listenOnLoopback(server);
}

async function fakeGrpc(answer, calls) {
  const handle = (call) => {
    calls.push({ ...call.request, path: call.getPath(), closed: once(call, 'close') });
    const { data, model, hang } = answer(Number(call.request.count), call.request);
    if (data) call.write({ data, model });
    if (!hang) call.end();
  };
  const server = new Server();
  const { GetBytes, StreamBytes } = serviceDefinition;
  server.addService(
    { GetBytes: { ...GetBytes, responseStream: true }, StreamBytes },
    { GetBytes: handle, StreamBytes: handle },
  );
  onTestFinished(() => server.forceShutdown());
  return `grpc://127.0.0.1:${await promisify(server.bindAsync).call(server, '127.0.0.1:0', ServerCredentials.createInsecure())}`;
}

/** `answer(count, request)` gives the reply's `data` and `model`, and whether to `hang` after it. */
export async function fakeServer(scheme, answer) {
  const calls = [];
  return { url: await (scheme === 'http' ? fakeHttp : fakeGrpc)(answer, calls), calls };
}

/** Answers each call as a proxy would, with `respond(response, request)`. `calls` gathers when each came. */
export async function fakeProxy(scheme, respond) {
  const calls = [];
  const server = (scheme === 'http' ? createServer : createHttp2Server)((request, response) => {
    calls.push(performance.now());
    respond(response, request);
  });
  return { url: await listenOnLoopback(server, scheme), calls };
}

/** Refuses a call as neurand does. */
export function refuse(response, code, message, headers = {}) {
  if (!response.stream) return response.writeHead(503, headers).end(JSON.stringify({ error: { code, message } }));
  const status = { 'grpc-status': 14, 'grpc-message': encodeURI(message), 'neurand-code': code };
  response.stream.respond({ 'content-type': 'application/grpc', ...status, ...headers }, { endStream: true });
}

/**
 * A TCP relay. `route(n)` gives its nth connection's server as `to`, and how many bytes of replies to pass before
 * cutting it as `cutAfter`.
 */
export async function relay(scheme, route) {
  const state = { connections: 0, url: '' };
  const server = createTcpServer((client) => {
    const { to, cutAfter = Number.POSITIVE_INFINITY } = route(state.connections++);
    const upstream = connect(Number(new URL(to).port), '127.0.0.1');
    let left = cutAfter;
    const cut = async function* (chunks) {
      for await (const chunk of chunks) {
        yield chunk.subarray(0, left);
        left -= chunk.length;
        if (left <= 0) return;
      }
    };
    client.pipe(upstream.on('error', () => client.destroy()));
    client.on('error', () => {}).on('close', () => upstream.destroy());
    pipeline(upstream, cut, client, () => {});
  });
  state.url = await listenOnLoopback(server, scheme);
  return state;
}

/** The URL of a port that this test has just held and let go. */
export async function closedPort(scheme) {
  const server = createTcpServer();
  const url = await listenOnLoopback(server, scheme);
  await once(server.close(), 'close');
  return url;
}
