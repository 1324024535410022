import { createPrivateKey, X509Certificate } from 'node:crypto';
import { createSecureContext, type Server as TlsServer } from 'node:tls';
import type { Logger } from 'pino';
import { invalidArgument, type NeurandError } from '../../core/error.ts';
import { decodeText } from '../../files/text.ts';
import { tidyPem } from '../../wire/pem.ts';
import type { AccessSettings } from '../settings.ts';
import { SecretFile } from './secret-file.ts';

function parse<Parsed>(file: SecretFile, predicate: string, parser: (pem: string) => Parsed): Parsed {
  try {
    return parser(tidyPem(decodeText(file.contents)));
  } catch (error) {
    throw file.problem(`${predicate} (${(error as Error).message})`);
  }
}

/** The certificate of both ports, renewed from its files. */
export class Certificate {
  readonly #chain: SecretFile;
  readonly #key: SecretFile;
  readonly #servers: TlsServer[] = [];
  pair!: { cert: string; key: string };
  expiresAt!: Date;

  static from({ tlsCert, tlsKey }: AccessSettings): Certificate | undefined {
    if (tlsCert === undefined && tlsKey === undefined) return undefined;
    if (tlsCert === undefined || tlsKey === undefined)
      throw invalidArgument('--tls-cert and --tls-key', 'given together');
    return new Certificate(new SecretFile('--tls-cert', tlsCert), new SecretFile('--tls-key', tlsKey));
  }

  constructor(chain: SecretFile, key: SecretFile) {
    this.#chain = chain;
    this.#key = key;
    this.#load();
  }

  keepCurrent<Server extends TlsServer>(server: Server): Server {
    this.#servers.push(server);
    return server;
  }

  watch(log: Logger, signal: AbortSignal): void {
    const reload = (): void => {
      try {
        this.#load();
        log.info({ expiresAt: this.expiresAt }, 'reloaded the certificate');
      } catch (problem) {
        log.warn(`${(problem as NeurandError).message}; the last good pair stays in use`);
      }
    };
    for (const file of [this.#chain, this.#key]) file.watch(signal, reload, (problem) => log.error(problem.message));
  }

  #load(): void {
    const leaf = parse(this.#chain, 'holds no PEM certificate', (pem) => new X509Certificate(pem));
    // Without a passphrase, OpenSSL would ask the terminal for one.
    const privateKey = parse(this.#key, 'holds no unencrypted PEM key', (key) =>
      createPrivateKey({ key, passphrase: '' }),
    );
    if (!leaf.checkPrivateKey(privateKey)) {
      throw this.#key.problem('holds the key of another certificate than the one that comes first in --tls-cert');
    }
    const expiresAt = new Date(leaf.validTo);
    if (expiresAt < new Date()) throw this.#chain.problem(`holds a certificate that expired on ${leaf.validTo}`);
    const pair = { cert: tidyPem(decodeText(this.#chain.contents)), key: tidyPem(decodeText(this.#key.contents)) };
    parse(this.#chain, 'holds no PEM chain that TLS can use', () => createSecureContext(pair));

    this.pair = pair;
    this.expiresAt = expiresAt;
    for (const server of this.#servers) server.setSecureContext(pair);
  }
}
