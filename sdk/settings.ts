// Checks a client's options, before anything is sent.
import { checkOptionNames } from '../src/core/arguments.ts';
import { invalidArgument, NeurandError } from '../src/core/error.ts';
import { tidyPem } from '../src/wire/pem.ts';
import { checkDuration } from './call.ts';
import type { Target } from './transports/transport.ts';

export interface ClientOptions {
  /** grpc://, grpcs://, http:// or https://. With several, the client stays on one until it fails. */
  url: string | readonly string[];
  /** Sent as a bearer token. */
  token?: string;
  /** Lets the token go to another host without TLS. */
  allowCleartextToken?: boolean;
  /** PEM certificates to trust in place of the system's. */
  ca?: string | Uint8Array;
  /** Refuses bytes from any other weights, unless a call names its own. */
  weightsSha256?: string;
  /** How long a call retries without progress. The default is 10 seconds, and 0 tries each URL once. */
  retryForMs?: number;
  /** How long a call waits for a silent server. The default is 30 seconds. */
  idleTimeoutMs?: number;
}

export interface Settings {
  targets: Target[];
  weightsSha256?: string;
  retryForMs: number;
  idleTimeoutMs: number;
}

const OPTION_NAMES: (keyof ClientOptions)[] = [
  'url',
  'token',
  'allowCleartextToken',
  'ca',
  'weightsSha256',
  'retryForMs',
  'idleTimeoutMs',
];
const DEFAULT_PORTS: Record<string, number> = { grpc: 50051, grpcs: 443, http: 80, https: 443 };
const LOOPBACK_HOST: RegExp = /^(localhost|127(\.\d+){3}|::1)$/;

export function toWeightsHash(hash: string | undefined): string | undefined {
  if (hash === undefined || (typeof hash === 'string' && /^[\da-f]{64}$/i.test(hash))) return hash?.toLowerCase();
  throw invalidArgument('weightsSha256', '64 hex digits');
}

function toPem(ca: string | Uint8Array | undefined): string | undefined {
  if (ca === undefined) return undefined;
  const pem = typeof ca === 'string' || ca instanceof Uint8Array ? tidyPem(ca) : '';
  if (pem.includes('-----BEGIN CERTIFICATE-----')) return pem;
  throw invalidArgument('ca', 'the contents of a PEM file of certificates');
}

/** Errors leave the URL out, since it may hold a password. */
function toAddress(text: string, schemes: string[]): Omit<Target, 'token' | 'ca'> {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const scheme = /^(\w+):\/\/[^/@?#]+(\/[^?#]*)?$/.exec(url?.href ?? '')?.[1] ?? '';
  // The parser normalises hosts only for the web's own schemes.
  const webUrl = `http://${url?.hostname}`;
  if (!url || !schemes.includes(scheme) || !URL.canParse(webUrl)) {
    throw invalidArgument(
      'url',
      `a ${schemes.map((name) => `${name}://`).join(' or ')} URL with no user name or query`,
    );
  }
  return {
    url: url.href.replace(/\/$/, ''),
    scheme,
    host: new URL(webUrl).hostname.replace(/^\[|\]$/g, ''),
    port: url.port === '' ? DEFAULT_PORTS[scheme] : Number(url.port),
    isSecure: scheme.endsWith('s'),
  };
}

/** One that was read from a file ends with a line break. */
function toToken(token: string | undefined): string | undefined {
  if (token === undefined || (typeof token === 'string' && /^\s*[!-~]+\s*$/.test(token))) return token?.trim();
  throw invalidArgument('token', 'one word of printable ASCII');
}

function checkExposure({ token, allowCleartextToken }: ClientOptions, targets: Target[]): void {
  if (token === undefined) return;
  const exposed = targets.find(({ isSecure, host }) => !isSecure && !LOOPBACK_HOST.test(host));
  if (exposed && allowCleartextToken !== true) {
    throw new NeurandError(
      'INVALID_ARGUMENT',
      `the token would go to ${exposed.url} in clear; use ${exposed.scheme}s://, ` +
        'or allow it with allowCleartextToken (--allow-cleartext-token)',
    );
  }
}

export function toSettings(options: ClientOptions, schemes: string[]): Settings {
  checkOptionNames(options, OPTION_NAMES);
  const { url, retryForMs = 10_000, idleTimeoutMs = 30_000 } = options;
  checkDuration('retryForMs', retryForMs, 0);
  checkDuration('idleTimeoutMs', idleTimeoutMs);
  const token = toToken(options.token);
  const ca = toPem(options.ca);
  const targets = [url].flat().map((text) => ({ ...toAddress(text, schemes), token, ca }));
  if (targets.length === 0) throw invalidArgument('url', 'a URL, or a list of at least one');
  checkExposure(options, targets);
  return { targets, weightsSha256: toWeightsHash(options.weightsSha256), retryForMs, idleTimeoutMs };
}
