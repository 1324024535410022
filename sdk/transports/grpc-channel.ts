// grpc-js opens sockets that nothing can stop until they have connected, and reports their errors as text alone.
// A resolver and credentials of our own put those sockets in our hands.
import { setMaxListeners } from 'node:events';
import { isIPv6, type Socket } from 'node:net';
import { CallCredentials, ChannelCredentials, type ChannelOptions, Client, experimental } from '@grpc/grpc-js';
import type { NeurandError } from '../../src/core/error.ts';
import { limitConnecting, secure } from './sockets.ts';
import { MAX_DOCUMENT_BYTES, type Target } from './transport.ts';

const SCHEME = 'neurand';
const ADDRESS_OPTION = 'neurand.address';

const CHANNEL_OPTIONS: ChannelOptions = {
  // HTTP/2's default window of 64 KiB would cap a stream at half this speed.
  'grpc-node.flow_control_window': 8 * 1024 * 1024,
  'grpc.max_receive_message_length': MAX_DOCUMENT_BYTES,
  // Go straight to the URL, as over HTTP, on a connection that nothing else shares.
  'grpc.enable_http_proxy': 0,
  'grpc.use_local_subchannel_pool': 1,
  'grpc.enable_retries': 0,
  'grpc.enable_channelz': 0,
};

/** Gives the channel's one address, which grpc-js hands to `net.connect` as it is, with its signal. */
class AddressResolver implements experimental.Resolver {
  readonly #answer: () => void;
  #hasAnswered: boolean = false;

  constructor(_target: experimental.GrpcUri, listener: experimental.ResolverListener, options: ChannelOptions) {
    const endpoints = experimental.statusOrFromValue([{ addresses: [options[ADDRESS_OPTION]] }]);
    this.#answer = (): void => void listener(endpoints, {}, null, '');
  }

  static getDefaultAuthority({ path }: experimental.GrpcUri): string {
    return path;
  }

  /** A failed connection asks again, and would do so for ever if each answer started another. */
  updateResolution(): void {
    if (!this.#hasAnswered) process.nextTick(this.#answer);
    this.#hasAnswered = true;
  }

  /** A channel that has gone idle may wake. */
  destroy(): void {
    this.#hasAnswered = false;
  }
}

experimental.registerResolver(SCHEME, AddressResolver);

class Handshake extends ChannelCredentials {
  readonly #isSecure: boolean;
  readonly #prepare: (socket: Socket) => Promise<Socket>;

  constructor(isSecure: boolean, prepare: (socket: Socket) => Promise<Socket>) {
    super();
    this.#isSecure = isSecure;
    this.#prepare = prepare;
  }

  _isSecure(): boolean {
    return this.#isSecure;
  }

  _equals(other: ChannelCredentials): boolean {
    return other === this;
  }

  _createSecureConnector(): experimental.SecureConnector {
    return {
      connect: async (socket: Socket): Promise<experimental.SecureConnectResult> => ({
        socket: await this.#prepare(socket),
        secure: this.#isSecure,
      }),
      waitForReady: async (): Promise<void> => {},
      getCallCredentials: CallCredentials.createEmpty,
      destroy(): void {},
    };
  }
}

/** One connection. It is replaced once lost, so grpc-js's own backoff never delays a retry. */
export class Channel {
  readonly client: Client;
  /** Why it could not connect, if grpc-js would not say. */
  failure: NeurandError | undefined;
  isLost: boolean = false;
  readonly #lifetime: AbortController = new AbortController();
  readonly #stopTimer: () => void;

  constructor(target: Target) {
    const { host, port, isSecure } = target;
    const { signal } = this.#lifetime;
    setMaxListeners(0, signal);
    this.#stopTimer = limitConnecting((error) => {
      this.failure = error;
      this.#lifetime.abort();
    });
    this.client = new Client(
      `${SCHEME}:${isIPv6(host) ? `[${host}]` : host}:${port}`,
      new Handshake(isSecure, (socket) => this.#prepare(socket, target)),
      { ...CHANNEL_OPTIONS, [ADDRESS_OPTION]: { host, port, signal } },
    );
  }

  close(): void {
    this.#stopTimer();
    this.client.close();
    this.#lifetime.abort();
  }

  async #prepare(socket: Socket, target: Target): Promise<Socket> {
    // The abort in `close` is reported as an error, perhaps after grpc-js has stopped listening.
    socket.on('error', () => {});
    socket.once('close', () => {
      this.isLost = true;
    });
    try {
      return target.isSecure ? (await secure(socket, target, 'h2')).on('error', () => {}) : socket;
    } catch (error) {
      this.failure ??= error as NeurandError;
      throw error;
    } finally {
      this.#stopTimer();
    }
  }
}
