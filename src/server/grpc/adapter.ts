import { createServer, type Socket } from 'node:net';
import { createServer as createSecureServer } from 'node:tls';
import { Server, ServerCredentials, type ServiceDefinition } from '@grpc/grpc-js';
import { packageDefinition, serviceDefinition } from '../../wire/grpc-service.ts';
import { type Adapter, MAX_REQUEST_BYTES } from '../listener.ts';
import type { ServerParts } from '../parts.ts';
import { admission } from './admission.ts';
import { handlersFor } from './handlers.ts';
import { describeHealth, HEALTH_SERVICE, healthHandlers } from './health.ts';
import { markingMalformed } from './malformed.ts';
import { addReflection } from './reflection.ts';

/** On one connection, beyond its streams. Clients queue any more themselves. */
const MAX_SHORT_CALLS = 1024;

function createGrpcServer(parts: ServerParts): Server {
  const { service, settings, timeouts } = parts;
  const server = new Server({
    interceptors: [admission(parts)],
    'grpc.max_receive_message_length': MAX_REQUEST_BYTES,
    'grpc.max_concurrent_streams': settings.maxStreams + MAX_SHORT_CALLS,
    'grpc.max_connection_idle_ms': timeouts.connectionMs,
    // A ping finds a client that has vanished, or has stopped reading its whole connection.
    'grpc.keepalive_time_ms': timeouts.readerMs,
    'grpc.keepalive_timeout_ms': timeouts.readerMs,
    'grpc.enable_channelz': 0,
  });
  // Its handler encodes the replies itself.
  const StreamBytes = { ...serviceDefinition.StreamBytes, responseSerialize: (encoded: Buffer): Buffer => encoded };
  server.addService(markingMalformed({ ...serviceDefinition, StreamBytes }), handlersFor(service));
  const health = describeHealth();
  server.addService(markingMalformed(health[HEALTH_SERVICE] as ServiceDefinition), healthHandlers(service));
  addReflection(server, { ...packageDefinition, ...health });
  return server;
}

/** Once HTTP/2 has ended its side of a connection, it waits without limit for the client to end the other. */
function dropWhenEnded(socket: Socket, graceMs: number): void {
  let hadEnded = false;
  const timer = setInterval(() => {
    if (hadEnded) socket.destroy();
    hadEnded = socket.writableEnded;
  }, graceMs).unref();
  socket.once('close', () => clearInterval(timer));
}

/** The port is ours and not grpc-js's, so that both protocols share one certificate, one cap and one way to drain. */
export function grpcAdapter(parts: ServerParts): Adapter {
  const { certificate, timeouts, closed } = parts;
  const grpc = createGrpcServer(parts);
  const injector = grpc.createConnectionInjector(ServerCredentials.createInsecure());
  const accept = (socket: Socket): void => {
    dropWhenEnded(socket, timeouts.requestMs);
    injector.injectConnection(socket);
  };
  const server = certificate
    ? certificate.keepCurrent(
        createSecureServer({ ...certificate.pair, ALPNProtocols: ['h2'], handshakeTimeout: timeouts.requestMs }, accept)
          // Unlike the HTTPS server, this one keeps a socket whose handshake has timed out.
          .on('tlsClientError', (_error, socket) => socket.destroy()),
      )
    : createServer(accept);
  closed.addEventListener('abort', () => grpc.forceShutdown());
  return { protocol: 'grpc', server, onDrain: (): void => injector.destroy() };
}
