import { once } from 'node:events';
import { type AddressInfo, Server, type Socket } from 'node:net';
import type { Logger } from 'pino';
import { NeurandError } from '../core/error.ts';

export type Protocol = 'http' | 'grpc';

/** Room for the longest seed, however it is escaped. */
export const MAX_REQUEST_BYTES: number = 32 * 1024;
const MAX_CONNECTIONS = 10_000;
/** Node's default of 511 makes the rest of a burst of clients wait a second or more. */
const BACKLOG = 4096;

/** One protocol, not yet bound to a port. */
export interface Adapter {
  protocol: Protocol;
  server: Server;
  /** Tells clients to take their next calls elsewhere. */
  onDrain?(): void;
  /** No long call is left, so connections may be closed as they fall idle. */
  onDrained?(): void;
}

export interface Listener {
  url: string;
  adapter: Adapter;
  /** Resolves when the last connection has closed. */
  stopAccepting(): Promise<void>;
  /** Also drops the open connections. */
  close(): void;
}

export async function listen(
  adapter: Adapter,
  host: string,
  port: number,
  isSecure: boolean,
  log: Logger,
): Promise<Listener> {
  const { protocol, server } = adapter;
  const sockets = new Set<Socket>();
  server.maxConnections = MAX_CONNECTIONS;
  server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  try {
    await once(server.listen({ host, port, backlog: BACKLOG }), 'listening');
  } catch (cause) {
    const reason = (cause as Error).message;
    throw new NeurandError('UNAVAILABLE', `cannot serve ${protocol} on port ${port}: ${reason}`, { cause });
  }
  server.on('error', (error) => log.error({ protocol }, `cannot accept a connection: ${error.message}`));

  const boundPort = (server.address() as AddressInfo).port;
  return {
    url: `${protocol}${isSecure ? 's' : ''}://${host.includes(':') ? `[${host}]` : host}:${boundPort}`,
    adapter,
    // The HTTP server's own `close` would also drop replies that are complete but not yet read.
    stopAccepting: (): Promise<void> => new Promise((done) => Server.prototype.close.call(server, () => done())),
    close(): void {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
