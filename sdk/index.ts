// The entry point in Node.
import { allocateResult } from '../src/core/buffers.ts';
import { type ClientOf, createClientOn } from './client.ts';
import type { LoadTransport, Platform } from './platform.ts';
import type { ClientOptions } from './settings.ts';

export * from './public.ts';
export type Client = ClientOf<Buffer>;

const grpc: LoadTransport<Buffer> = () => import('./transports/grpc.ts');
const http: LoadTransport<Buffer> = () => import('./transports/undici.ts');
const node: Platform<Buffer> = {
  allocate: allocateResult,
  transports: { grpc, grpcs: grpc, http, https: http },
};

/** Connects on the first call. */
export function createClient(options: ClientOptions): Client {
  return createClientOn(node, options);
}
