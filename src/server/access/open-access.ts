// The access rules of anything that listens: the server, and the monitor's page.
import type { Logger } from 'pino';
import { Origins } from '../http/origins.ts';
import type { AccessSettings } from '../settings.ts';
import { toBindAddress } from './bind-address.ts';
import { Certificate } from './certificate.ts';
import { Gate } from './gate.ts';
import { Tokens } from './tokens.ts';

export interface OpenAccess {
  /** To bind to. */
  address: string;
  tokens: Tokens | undefined;
  certificate: Certificate | undefined;
  origins: Origins;
  gate: Gate;
  /** Takes up changes to the token and certificate files, until the signal aborts. */
  watchFiles(log: Logger, signal: AbortSignal): void;
}

/** Throws if the settings would leave a port open to other machines. */
export function openAccess(settings: AccessSettings): OpenAccess {
  const tokens = (settings.tokens ?? settings.tokenFile) === undefined ? undefined : new Tokens(settings);
  const certificate = Certificate.from(settings);
  return {
    address: toBindAddress(settings, tokens !== undefined, certificate !== undefined),
    tokens,
    certificate,
    origins: new Origins(settings.allowOrigin),
    gate: new Gate(settings, tokens),
    watchFiles(log, signal): void {
      for (const secret of [tokens, certificate]) secret?.watch(log, signal);
    },
  };
}
