import { hash, randomUUID, timingSafeEqual } from 'node:crypto';
import type { Logger } from 'pino';
import { NeurandError } from '../../core/error.ts';
import { Account } from '../limits/account.ts';
import type { AccessSettings } from '../settings.ts';
import { isToken, TOKEN_RULE, TokenFile } from './token-file.ts';

/** The tokens that the server accepts, each with an account of its own. */
export class Tokens {
  readonly #settings: AccessSettings;
  readonly #file: TokenFile | undefined;
  readonly #salt: string = randomUUID();
  #accounts: Map<string, Account> = new Map();
  /** The last token found, which spares most requests a hash. */
  #recent: { bytes: Buffer; account: Account } | undefined;

  constructor(settings: AccessSettings) {
    const { tokens, tokenFile } = settings;
    this.#settings = settings;
    // An empty variable or file is refused, so that a secret that failed to arrive never opens the server.
    if (tokens && (tokens.length === 0 || !tokens.every(isToken))) {
      throw new NeurandError('INVALID_ARGUMENT', `NEURAND_TOKENS is empty or holds a bad token: ${TOKEN_RULE}`);
    }
    this.#file = tokenFile === undefined ? undefined : new TokenFile(tokenFile);
    const problem = this.#load();
    if (problem) throw problem;
  }

  get count(): number {
    return this.#accounts.size;
  }

  /** The time taken does not depend on how much of a token is right, since the map's keys are salted digests. */
  find(token: string): Account | undefined {
    const bytes = Buffer.from(token);
    const recent = this.#recent;
    if (recent?.bytes.length === bytes.length && timingSafeEqual(recent.bytes, bytes)) return recent.account;
    const account = this.#accounts.get(this.#digest(token));
    if (account) this.#recent = { bytes, account };
    return account;
  }

  watch(log: Logger, signal: AbortSignal): void {
    const complain = (problem: NeurandError): void => log.error(problem.message);
    const reload = (): void => {
      // The good lines apply even so: a slip on one line must not keep a revoked token alive.
      const problem = this.#load();
      if (problem) complain(problem);
      log.info({ tokens: this.count }, 'reloaded the tokens');
    };
    this.#file?.watch(signal, reload, complain);
  }

  #digest(token: string): string {
    return hash('sha256', this.#salt + token, 'base64');
  }

  #load(): NeurandError | undefined {
    const fixed = this.#settings.tokens ?? [];
    const { tokens = [], problem } = this.#file?.parse({ mayBeEmpty: fixed.length > 0 }) ?? {};
    this.#recent = undefined;
    const earlier = this.#accounts;
    const digests = [...fixed, ...tokens].map((token) => this.#digest(token));
    this.#accounts = new Map(digests.map((digest) => [digest, earlier.get(digest) ?? new Account(this.#settings)]));
    for (const [digest, account] of earlier) account.isRevoked = !this.#accounts.has(digest);
    return problem;
  }
}
