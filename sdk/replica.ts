import { NeurandError } from '../src/core/error.ts';
import type { LoadTransport, TransportModule } from './platform.ts';
import type { Target, Transport } from './transports/transport.ts';

const MAX_MESSAGE_LENGTH = 1000;

export interface Lease<Bytes extends Uint8Array> {
  transport: Transport<Bytes>;
  /** Call once. After a fault, later calls get fresh connections, which a load balancer may send elsewhere. */
  release(wasFaulty: boolean): void;
}

/** One of a client's URLs, and the connections to it. */
export class Replica<Bytes extends Uint8Array> {
  readonly #target: Target;
  readonly #load: LoadTransport<Bytes>;
  /** The number of calls on each open transport. All but the current one close with their last call. */
  readonly #openCalls: Map<Transport<Bytes>, number> = new Map();
  #module: Promise<TransportModule<Bytes>> | undefined;
  #current: Transport<Bytes> | undefined;

  constructor(target: Target, load: LoadTransport<Bytes>) {
    this.#target = target;
    this.#load = load;
  }

  load(): Promise<TransportModule<Bytes>> {
    this.#module ??= this.#load();
    return this.#module;
  }

  /** Takes what `load` gave, so that a call is on its transport before the next asks whether that is spent. */
  lease({ createTransport }: TransportModule<Bytes>): Lease<Bytes> {
    if (this.#current?.isSpent()) this.#retire(this.#current);
    this.#current ??= createTransport(this.#target);
    const transport = this.#current;
    this.#countCalls(transport, 1);
    return {
      transport,
      release: (wasFaulty: boolean): void => {
        if (wasFaulty && transport === this.#current) this.#current = undefined;
        this.#countCalls(transport, -1);
      },
    };
  }

  /** Names the URL. The text may be a stranger's, which could echo the token or hold terminal codes. */
  explain({ code, message, retryAfterMs, cause }: NeurandError): NeurandError {
    const { url, token } = this.#target;
    const text = token === undefined ? message : message.replaceAll(token, '[token]');
    return new NeurandError(code, `${text.slice(0, MAX_MESSAGE_LENGTH).replace(/\p{Cc}+/gu, ' ')} (${url})`, {
      retryAfterMs,
      ...(cause !== undefined && { cause }),
    });
  }

  /** Takes effect once the last lease is released. */
  close(): void {
    if (this.#current) this.#retire(this.#current);
  }

  #retire(transport: Transport<Bytes>): void {
    this.#current = undefined;
    this.#countCalls(transport, 0);
  }

  #countCalls(transport: Transport<Bytes>, change: number): void {
    const count = (this.#openCalls.get(transport) ?? 0) + change;
    this.#openCalls.set(transport, count);
    if (count > 0 || transport === this.#current) return;
    this.#openCalls.delete(transport);
    transport.close();
  }
}
