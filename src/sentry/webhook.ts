// Any part of a webhook's URL may be its secret, so no message here quotes it, or an error that might.
import { once } from 'node:events';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { invalidArgument } from '../core/error.ts';
import type { OnEvent } from './events.ts';
import { pause } from './pause.ts';

/** Posted as JSON, with whatever other fields it has. */
export interface Notice {
  event: 'quarantine' | 'alarm';
  /** A sentence for people, under the name that chat services read. */
  text: string;
}

export interface WebhookTiming {
  timeoutMs: number;
  /** The pause before each retry. */
  retryAfterMs: number[];
}

const TIMING: WebhookTiming = { timeoutMs: 10_000, retryAfterMs: [1000, 5000, 30_000, 120_000] };

export function toWebhookUrl(text: string): URL {
  const url = URL.parse(text);
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw invalidArgument('the webhook', 'an http:// or https:// URL');
}

/** Unlike `fetch`, this sends a user name and password in the URL as Basic credentials, and follows no redirect. */
async function post(url: URL, body: string, timeoutMs: number, signal: AbortSignal): Promise<number> {
  const send = url.protocol === 'https:' ? httpsRequest : httpRequest;
  const request = send(url, { method: 'POST', headers: { 'content-type': 'application/json' }, agent: false, signal });
  // A reply can still turn out malformed after its status, which is all that is wanted of it.
  request.on('error', () => {});
  const timer = setTimeout(() => request.destroy(Object.assign(new Error(), { code: 'ETIMEDOUT' })), timeoutMs);
  try {
    const [response] = (await once(request.end(body), 'response')) as [IncomingMessage];
    response.destroy();
    return response.statusCode as number;
  } finally {
    clearTimeout(timer);
  }
}

/** Never rejects. */
export async function callWebhook(
  url: URL,
  notice: Notice,
  { onEvent, signal, timing = TIMING }: { onEvent: OnEvent; signal: AbortSignal; timing?: WebhookTiming },
): Promise<void> {
  const body = JSON.stringify(notice);
  for (let attempt = 0; ; attempt++) {
    const outcome = await post(url, body, timing.timeoutMs, signal).catch(({ code, name }): string => code ?? name);
    if (typeof outcome === 'number' && outcome < 300) {
      return onEvent({ level: 'info', message: `the webhook was told of the ${notice.event}` });
    }
    const mayPass = typeof outcome === 'string' || outcome >= 500 || outcome === 408 || outcome === 429;
    const waitMs = timing.retryAfterMs[attempt];
    if (mayPass && waitMs !== undefined && (await pause(waitMs, signal))) continue;
    const message = `the webhook was not told of the ${notice.event}: attempt ${attempt + 1} ended with ${outcome}`;
    return onEvent({ level: 'error', message });
  }
}
