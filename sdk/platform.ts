import type { Target, Transport } from './transports/transport.ts';

export interface TransportModule<Bytes extends Uint8Array> {
  createTransport(target: Target): Transport<Bytes>;
}

export type LoadTransport<Bytes extends Uint8Array> = () => Promise<TransportModule<Bytes>>;

/** All that differs between Node (index.ts) and a browser (browser.ts). `Bytes` is the type of results. */
export interface Platform<Bytes extends Uint8Array> {
  allocate(count: number): Bytes;
  /** By URL scheme. Each is loaded on first use, so that a program pays for one protocol. */
  transports: Record<string, LoadTransport<Bytes>>;
}
