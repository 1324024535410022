import type { HttpBindings } from '@hono/node-server';
import { invalidArgument, NeurandError } from '../../core/error.ts';
import { MODEL_HEADER, RETRY_AFTER_HEADER, WEIGHTS_HEADER } from '../../wire/contract.ts';

const EXPOSED_HEADERS: string = [MODEL_HEADER, WEIGHTS_HEADER, RETRY_AFTER_HEADER].join(', ');

export const PREFLIGHT_HEADERS: Record<string, string> = {
  'access-control-allow-methods': 'GET, POST',
  'access-control-allow-headers': 'authorization, content-type',
  'access-control-max-age': '7200',
};

function toOrigin(text: string): string {
  const url = URL.parse(text);
  if (url && url.href === `${url.origin}/` && !url.host.includes('*')) return url.origin;
  throw invalidArgument('each allowed origin', 'a scheme and a host, such as https://app.example.com', text);
}

/**
 * Which pages may call the server from a browser. Others are refused, and not only denied the reply: an image or a form
 * needs no permission to start a stream or a self-test.
 */
export class Origins {
  readonly #allowed: Set<string>;

  constructor(allowed: string[] = []) {
    this.#allowed = new Set(allowed.map(toOrigin));
  }

  check({ incoming: { headers }, outgoing }: HttpBindings, isNavigation: boolean): void {
    const { origin, host, 'sec-fetch-site': site } = headers;
    if (origin !== undefined && this.#allowed.has(origin)) {
      outgoing.setHeader('access-control-allow-origin', origin);
      outgoing.setHeader('access-control-expose-headers', EXPOSED_HEADERS);
      outgoing.setHeader('vary', 'origin');
      return;
    }
    // Browsers leave Origin out of a simple GET, and Sec-Fetch-Site out of plain HTTP beyond loopback.
    const isOwn =
      site === undefined
        ? origin === undefined || origin === `http://${host}` || origin === `https://${host}`
        : site === 'same-origin' || site === 'none';
    if (isOwn || isNavigation) return;
    throw new NeurandError(
      'PERMISSION_DENIED',
      'the request comes from a page whose origin --allow-origin does not list',
    );
  }
}
