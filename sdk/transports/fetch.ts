import { NeurandError } from '../../src/core/error.ts';
import { type HttpReply, type HttpRequest, httpTransport } from './http.ts';
import type { Target, Transport } from './transport.ts';

type Bytes = Uint8Array<ArrayBuffer>;

/** Safari cannot iterate over a stream. */
async function* chunksOf({ body }: Response): AsyncGenerator<Bytes> {
  if (!body) return;
  const reader = body.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}

async function send({ url, method, headers, body, signal }: HttpRequest): Promise<HttpReply<Bytes>> {
  // Without `omit`, a refused token would make the browser ask its user for a password.
  const response = await fetch(url, { method, headers, body, signal, redirect: 'manual', credentials: 'omit' });
  return {
    status: response.status,
    header: (name: string): string | undefined => response.headers.get(name) ?? undefined,
    body: chunksOf(response),
  };
}

/** A browser does not tell a page which of these it was. */
function explain(cause: unknown): NeurandError {
  const message = "the server is unreachable, its certificate is untrusted, or it does not allow this page's origin";
  return new NeurandError('UNAVAILABLE', message, { cause });
}

export function createTransport(target: Target): Transport<Bytes> {
  return httpTransport(target, { send, explain, close(): void {} });
}
