import { NeurandError } from '../../core/error.ts';
import { Account } from '../limits/account.ts';
import type { AccessSettings } from '../settings.ts';
import type { Tokens } from './tokens.ts';

/** `browser` also takes the token as a Basic password. A browser resends that unasked, so it suits only routes that read. */
export type Access = 'open' | 'token' | 'browser';

/** Whether a Host header or an authority names this machine in a way that no outside DNS record can. Any port will do, for tunnels. */
function isLoopbackAuthority(authority: string): boolean {
  return /^(localhost\.?|127(\.\d{1,3}){3}|\[::1\])(:\d+)?$/i.test(authority);
}

function toToken(authorization: string, access: Access): string | undefined {
  const [, scheme, credentials] = /^(\w+) +(\S+)$/.exec(authorization) ?? [];
  if (scheme?.toLowerCase() === 'bearer') return credentials;
  if (scheme?.toLowerCase() !== 'basic' || access !== 'browser') return undefined;
  const userAndPassword = Buffer.from(credentials, 'base64').toString();
  return userAndPassword.slice(userAndPassword.indexOf(':') + 1);
}

/** Decides who may call, on either protocol. */
export class Gate {
  readonly #tokens: Tokens | undefined;
  readonly #anonymous: Account;

  constructor(settings: AccessSettings, tokens: Tokens | undefined) {
    this.#tokens = tokens;
    this.#anonymous = new Account(settings);
  }

  /** Counts the request against its account's quota, and returns that account. */
  admit(access: Access, host: string = '', authorization: string = ''): Account {
    // A page can point its own name at 127.0.0.1, and the browser then takes this server for that page's.
    if (!this.#tokens && !isLoopbackAuthority(host)) {
      throw new NeurandError(
        'PERMISSION_DENIED',
        'a server without tokens answers only to localhost and loopback addresses, and the request names another host',
      );
    }
    if (access === 'open') return this.#anonymous;
    const account = this.#tokens ? this.#authenticate(this.#tokens, toToken(authorization, access)) : this.#anonymous;
    account.chargeRequest();
    return account;
  }

  #authenticate(tokens: Tokens, token: string | undefined): Account {
    if (token === undefined)
      throw new NeurandError('UNAUTHENTICATED', 'send a token, as "authorization: Bearer TOKEN"');
    const account = tokens.find(token);
    if (!account) throw new NeurandError('UNAUTHENTICATED', 'the token is unknown');
    return account;
  }
}
