// The HTTP protocol, over whatever sends a request: undici in Node, and fetch in a browser.
import { type ErrorCode, isRemoteCode, NeurandError } from '../../src/core/error.ts';
import { MODEL_HEADER, RETRY_AFTER_HEADER, WEIGHTS_HEADER, type WireRequest } from '../../src/wire/contract.ts';
import { badReply, parseJson, parseRetryAfter } from '../../src/wire/replies.ts';
import {
  MAX_DOCUMENT_BYTES,
  type Piece,
  type Query,
  type ReadMethod,
  type Target,
  type Transport,
} from './transport.ts';

const MAX_ERROR_BYTES: number = 64 * 1024;
/** What a status means when a proxy gives it. */
const PROXY_CODES: Record<number, ErrorCode> = {
  401: 'UNAUTHENTICATED',
  403: 'PERMISSION_DENIED',
  429: 'RESOURCE_EXHAUSTED',
  502: 'UNAVAILABLE',
  503: 'UNAVAILABLE',
  504: 'UNAVAILABLE',
};

export interface HttpRequest {
  url: string;
  method: 'GET' | 'POST';
  headers: Record<string, string>;
  body?: string;
  signal: AbortSignal;
  /** Whether the reply may go on for ever. */
  isLong: boolean;
}

export interface HttpReply<Bytes> {
  /** 0 for a redirect that a browser hides. */
  status: number;
  header(name: string): string | undefined;
  /** Each chunk owns its memory. */
  body: AsyncIterable<Bytes>;
}

export interface HttpSender<Bytes> {
  /** Never follows a redirect, which would carry the token along. */
  send(request: HttpRequest): Promise<HttpReply<Bytes>>;
  /** Explains what `send` or a body threw. */
  explain(error: unknown): NeurandError;
  close(): void;
}

/** The body's JSON, or undefined if it is anything else. */
async function readJson({ body }: HttpReply<Uint8Array>, maxBytes: number): Promise<unknown> {
  const decoder = new TextDecoder();
  let text = '';
  for await (const chunk of body) {
    text += decoder.decode(chunk, { stream: true });
    if (text.length > maxBytes) return undefined;
  }
  return parseJson(text);
}

async function* readJsonLines({ body }: HttpReply<Uint8Array>): AsyncGenerator<unknown> {
  const decoder = new TextDecoder();
  let unfinished = '';
  for await (const chunk of body) {
    const lines = decoder.decode(chunk, { stream: true }).split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    if (unfinished.length > MAX_DOCUMENT_BYTES) throw badReply(`has a line of over ${MAX_DOCUMENT_BYTES} bytes`);
    yield* lines.map(parseJson);
  }
  if (unfinished !== '') yield parseJson(unfinished);
}

/** The error that a server reports in this JSON, if any. */
function errorIn(json: unknown, retryAfterMs?: number): NeurandError | undefined {
  const error = (json as { error?: Record<string, unknown> } | undefined)?.error;
  return isRemoteCode(error?.code) ? new NeurandError(error.code, String(error.message), { retryAfterMs }) : undefined;
}

async function refusal(reply: HttpReply<Uint8Array>): Promise<NeurandError> {
  const { status } = reply;
  if (status === 0 || (status >= 300 && status < 400)) return badReply('is a redirect, which is never followed');
  const retryAfterMs = parseRetryAfter(reply.header(RETRY_AFTER_HEADER));
  return (
    errorIn(await readJson(reply, MAX_ERROR_BYTES), retryAfterMs) ??
    new NeurandError(
      PROXY_CODES[status] ?? 'BAD_REPLY',
      `got HTTP status ${status} from something other than neurand`,
      {
        retryAfterMs,
      },
    )
  );
}

export function httpTransport<Bytes extends Uint8Array>(
  { url, token }: Target,
  sender: HttpSender<Bytes>,
): Transport<Bytes> {
  const getHeaders: Record<string, string> = token === undefined ? {} : { authorization: `Bearer ${token}` };
  const postHeaders = { ...getHeaders, 'content-type': 'application/json' };

  /** Fields go in the body, which keeps seeds out of proxy logs. */
  async function* exchange<Item>(
    route: string,
    fields: object | undefined,
    signal: AbortSignal,
    readItems: (reply: HttpReply<Bytes>) => AsyncIterable<Item>,
    isLong: boolean = false,
  ): AsyncGenerator<Item> {
    try {
      const reply = await sender.send({
        url: `${url}/v1/${route}`,
        signal,
        isLong,
        ...(fields
          ? { method: 'POST', headers: postHeaders, body: JSON.stringify(fields) }
          : { method: 'GET', headers: getHeaders }),
      });
      if (reply.status !== 200) throw await refusal(reply);
      yield* readItems(reply);
    } catch (error) {
      throw error instanceof NeurandError ? error : sender.explain(error);
    }
  }

  async function* readPieces({ header, body }: HttpReply<Bytes>): AsyncGenerator<Piece<Bytes>> {
    if (header('content-type') !== 'application/octet-stream' || header('content-encoding')) {
      throw badReply('is not raw bytes, so it is not from neurand');
    }
    const model = { name: header(MODEL_HEADER), weightsSha256: header(WEIGHTS_HEADER) };
    for await (const data of body) yield { data, model };
  }

  async function* readDocument(reply: HttpReply<Bytes>): AsyncGenerator<unknown> {
    yield await readJson(reply, MAX_DOCUMENT_BYTES);
  }

  async function* readEvents(reply: HttpReply<Bytes>): AsyncGenerator<unknown> {
    for await (const event of readJsonLines(reply)) {
      const error = errorIn(event);
      if (error) throw error;
      yield event;
    }
  }

  return {
    read: (method: ReadMethod, request: WireRequest, signal: AbortSignal): AsyncIterable<Piece<Bytes>> =>
      exchange(method === 'bytes' ? 'bytes' : 'stream', request, signal, readPieces, method === 'stream'),
    ask(query: Query, signal: AbortSignal): AsyncIterable<unknown> {
      const route = query.subject === 'audit' ? `audits/${encodeURIComponent(query.id)}` : query.subject;
      return exchange(route, undefined, signal, readDocument);
    },
    selfTest: (model: string | undefined, signal: AbortSignal): AsyncIterable<unknown> =>
      exchange('self-test', { model }, signal, readEvents, true),
    isSpent: (): boolean => false,
    close: sender.close,
  };
}
