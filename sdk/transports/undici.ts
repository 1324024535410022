// undici is imported by its parts. Its main file makes itself the dispatcher of the host's `fetch`, and Bun swaps it for a stub.
import { once, setMaxListeners } from 'node:events';
import { connect, type Socket } from 'node:net';
import type { buildConnector, Dispatcher } from 'undici';
import sendRequest from 'undici/lib/api/api-request.js';
import errors from 'undici/lib/core/errors.js';
import Client from 'undici/lib/dispatcher/client.js';
import Pool from 'undici/lib/dispatcher/pool.js';
import { ownCopy } from '../../src/core/buffers.ts';
import type { NeurandError } from '../../src/core/error.ts';
import { badReply } from '../../src/wire/replies.ts';
import { type HttpReply, type HttpRequest, httpTransport } from './http.ts';
import { limitConnecting, secure, unreachable } from './sockets.ts';
import type { Target, Transport } from './transport.ts';

const MAX_SHORT_CALL_SOCKETS = 32;

/** undici's own connector cannot say that a certificate was at fault, and lets a handshake outlive its pool. */
async function openSocket(target: Target, signal: AbortSignal): Promise<Socket> {
  const socket = connect({ host: target.host, port: target.port, noDelay: true, signal });
  const stopTimer = limitConnecting((error) => socket.destroy(error));
  try {
    await once(socket, 'connect');
    return target.isSecure ? await secure(socket, target, 'http/1.1') : socket;
  } finally {
    stopTimer();
  }
}

function explain(error: unknown): NeurandError {
  // The parser's error holds the reply, which could echo the token.
  return error instanceof errors.HTTPParserError
    ? badReply('is not HTTP/1.1; does this port serve HTTP?')
    : unreachable(error);
}

export function createTransport(target: Target): Transport<Buffer> {
  const lifetime = new AbortController();
  setMaxListeners(0, lifetime.signal);
  const { origin } = new URL(target.url);
  const sentAt = new WeakMap<AbortSignal, number>();
  let heardAt = 0;

  /** A pool hands a call to one of these only when its socket is free. */
  class TimedClient extends Client {
    override dispatch(request: Dispatcher.DispatchOptions, handler: Dispatcher.DispatchHandler): boolean {
      sentAt.set((request as Dispatcher.RequestOptions).signal as AbortSignal, performance.now());
      return super.dispatch(request, handler);
    }
  }

  const options: Pool.Options = {
    factory: (url: URL, clientOptions: object): Client => new TimedClient(url, clientOptions),
    // The client keeps time itself, in the same way for both protocols.
    headersTimeout: 0,
    bodyTimeout: 0,
    connect(_address: buildConnector.Options, done: buildConnector.Callback): void {
      openSocket(target, lifetime.signal).then(
        (socket) => done(null, socket),
        (error) => done(error, null),
      );
    },
  };
  const shortCalls = new Pool(origin, { ...options, connections: MAX_SHORT_CALL_SOCKETS });
  // A stream may hold its socket for ever, so nothing may queue behind one.
  const streams = new Pool(origin, options);

  async function* ownChunks(body: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const chunk of body) {
      heardAt = performance.now();
      yield ownCopy(chunk);
    }
  }

  async function send({ url, isLong, ...request }: HttpRequest): Promise<HttpReply<Buffer>> {
    const pool = isLong ? streams : shortCalls;
    const { statusCode, headers, body } = await sendRequest.call(pool, { path: url.slice(origin.length), ...request });
    // Aborting a body that nobody reads is reported as an error.
    body.on('error', () => {});
    return {
      status: statusCode,
      header: (name: string): string | undefined => headers[name]?.toString(),
      body: ownChunks(body),
    };
  }

  function close(): void {
    void Promise.all([shortCalls.destroy(), streams.destroy()]);
    lifetime.abort();
  }

  return {
    ...httpTransport(target, { send, explain, close }),
    // A call that is still in the queue waits for as long as the server answers others.
    queuedUntil: (signal: AbortSignal): number => sentAt.get(signal) ?? heardAt,
  };
}
