import { isIP, isIPv6 } from 'node:net';
import { invalidArgument, NeurandError } from '../../../core/error.ts';

const URL_FORM = 'redis://[USER:PASSWORD@]HOST[:PORT][/DATABASE] or rediss://..., with the password percent-encoded';

export interface RedisAddress {
  host: string;
  port: number;
  db: number;
  username?: string;
  password?: string;
  tls?: { servername?: string };
}

function decoded(part: string): string | undefined {
  try {
    return decodeURIComponent(part) || undefined;
  } catch {
    throw invalidArgument('the queue', URL_FORM);
  }
}

/** A refusal never quotes the URL, since no part of a malformed one is known not to be the password. */
export function parseAddress(text: string): RedisAddress {
  const url = URL.parse(text);
  const isWellFormed = url?.hostname && /^rediss?:$/.test(url.protocol) && /^(\/\d*)?$/.test(url.pathname);
  if (!isWellFormed || url.search || url.hash) throw invalidArgument('the queue', URL_FORM);
  const host = url.hostname.replace(/^\[(.*)\]$/, '$1');
  return {
    host,
    port: Number(url.port || 6379),
    db: Number(url.pathname.slice(1)),
    username: decoded(url.username),
    password: decoded(url.password) ?? (process.env.NEURAND_QUEUE_PASSWORD || undefined),
    // Hosted services route by the name in the handshake, which Node sends only when told to.
    tls: url.protocol === 'rediss:' ? { servername: isIP(host) ? undefined : host } : undefined,
  };
}

export function describeAddress({ host, port }: RedisAddress): string {
  return `Redis at ${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** Keeps only the words of `cause`: a client's error holds its command, and a server's may quote it. */
export function redisError(address: RedisAddress, problem: string, cause?: unknown): NeurandError {
  const { message, code } = (cause ?? {}) as NodeJS.ErrnoException;
  const reason = message || code;
  const shown = address.password ? reason?.replaceAll(address.password, '***') : reason;
  return new NeurandError('UNAVAILABLE', `${describeAddress(address)} ${problem}${shown ? `: ${shown}` : ''}`);
}
