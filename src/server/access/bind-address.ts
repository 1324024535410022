import { isIP } from 'node:net';
import { invalidArgument, NeurandError } from '../../core/error.ts';
import type { AccessSettings } from '../settings.ts';

/** Any address that other machines can reach needs a token, and TLS to protect it. */
export function toBindAddress({ host, behindTlsProxy }: AccessSettings, hasTokens: boolean, hasTls: boolean): string {
  const address = host === 'localhost' ? '127.0.0.1' : host;
  if (!isIP(address)) throw invalidArgument('host', 'an IP address, or localhost for loopback', host);
  const isLoopback = address.startsWith('127.') || address === '::1';
  // A proxy would pass the outside world on to a loopback address too.
  if (isLoopback && !behindTlsProxy) return address;
  const missing = [
    ...(hasTokens ? [] : ['a token (--token-file or NEURAND_TOKENS)']),
    ...(hasTls || behindTlsProxy ? [] : ['TLS (--tls-cert and --tls-key, or --behind-tls-proxy)']),
  ];
  if (missing.length === 0) return address;
  throw new NeurandError('INVALID_ARGUMENT', `serving beyond loopback needs ${missing.join(' and ')}`);
}
