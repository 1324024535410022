// The entry point under the `browser` condition. Nothing that it imports may touch Node.
import { checkByteCount } from '../src/core/arguments.ts';
import { invalidArgument } from '../src/core/error.ts';
import { type ClientOf, createClientOn } from './client.ts';
import type { LoadTransport, Platform } from './platform.ts';
import type { ClientOptions } from './settings.ts';
import { createTransport } from './transports/fetch.ts';

export * from './public.ts';

type Bytes = Uint8Array<ArrayBuffer>;
export type Client = ClientOf<Bytes>;

const http: LoadTransport<Bytes> = async () => ({ createTransport });
const browser: Platform<Bytes> = {
  allocate(count: number): Bytes {
    checkByteCount(count);
    return new Uint8Array(count);
  },
  transports: { http, https: http },
};

/** Connects on the first call. */
export function createClient(options: ClientOptions): Client {
  if (options?.ca !== undefined) throw invalidArgument('ca', 'left out in a browser, which has its own authorities');
  return createClientOn(browser, options);
}
