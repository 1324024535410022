// How both protocols connect in Node.
import { once } from 'node:events';
import { isIP, type Socket } from 'node:net';
import { connect, type TLSSocket } from 'node:tls';
import { NeurandError } from '../../src/core/error.ts';
import type { Target } from './transport.ts';

/** For TCP and TLS together. A host that drops packets would otherwise hold up failover for minutes. */
const CONNECT_TIMEOUT_MS = 5000;

/** Calls `giveUp` unless the returned function is called in time. */
export function limitConnecting(giveUp: (error: NeurandError) => void): () => void {
  const onTimeout = (): void => giveUp(new NeurandError('UNAVAILABLE', `no connection in ${CONNECT_TIMEOUT_MS} ms`));
  const timer = setTimeout(onTimeout, CONNECT_TIMEOUT_MS).unref();
  return () => clearTimeout(timer);
}

export function unreachable(cause: unknown): NeurandError {
  if (cause instanceof NeurandError) return cause;
  const { message, code } = cause as NodeJS.ErrnoException;
  // A refusal by each of a name's addresses has a code but no message.
  return new NeurandError('UNAVAILABLE', message || `${code}`, { cause });
}

function handshakeFailure(cause: NodeJS.ErrnoException & { reason?: string }, socket: TLSSocket): NeurandError {
  if (socket.authorizationError) {
    return new NeurandError('UNTRUSTED_CERTIFICATE', `the server's certificate is not trusted: ${cause.message}`, {
      cause,
    });
  }
  if (!cause.code?.startsWith('ERR_SSL_')) return unreachable(cause);
  return new NeurandError('BAD_REPLY', `the TLS handshake failed (${cause.reason}); does this port serve TLS?`, {
    cause,
  });
}

/** Resolves once the server has proved who it is. Destroying `socket` ends the handshake too. */
export async function secure(socket: Socket, { host, ca }: Target, protocol: 'h2' | 'http/1.1'): Promise<TLSSocket> {
  const secured = connect({
    socket,
    host,
    // RFC 6066 allows only names here.
    servername: isIP(host) ? undefined : host,
    ca,
    ALPNProtocols: [protocol],
    // Stated, so that NODE_TLS_REJECT_UNAUTHORIZED has no say.
    rejectUnauthorized: true,
  });
  try {
    await once(secured, 'secureConnect');
    return secured;
  } catch (error) {
    throw handshakeFailure(error as Error, secured);
  }
}
