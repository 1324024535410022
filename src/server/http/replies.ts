import type { ServerResponse } from 'node:http';
import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { ErrorCode, NeurandError } from '../../core/error.ts';
import { type ByteFormat, encodeBytes, encodeChunks } from '../../generator/byte-format.ts';
import { reusedMemory, writeChunks } from '../../generator/chunks.ts';
import { CONTENT_SECURITY_POLICY } from '../../pages/components/layout.ts';
import { MODEL_HEADER, type ModelInfo, RETRY_AFTER_HEADER, WEIGHTS_HEADER } from '../../wire/contract.ts';
import { type Call, retryAfter } from '../call.ts';
import type { Chunk, DrawsReply, OpenStream, Reply, SelfTestStep } from '../service.ts';

export const STATUSES = {
  INVALID_ARGUMENT: 400,
  UNAUTHENTICATED: 401,
  PERMISSION_DENIED: 403,
  NOT_FOUND: 404,
  RESOURCE_EXHAUSTED: 429,
  INTERNAL: 500,
  UNAVAILABLE: 503,
  QUARANTINED: 503,
} satisfies Partial<Record<ErrorCode, number>>;

type Headers = Record<string, string>;

/** A cache would hand unseeded bytes out twice, would store seeds, and would show stale health. */
function headersFor(contentType: string): Headers {
  return { 'content-type': contentType, 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' };
}

/** A plain header object stays on the Node adapter's fast path, which Hono's helpers leave. */
export function text(body: string, contentType: string, status: number = 200, headers?: Headers): Response {
  return new Response(body, { status, headers: { ...headersFor(contentType), ...headers } });
}

export function json(body: unknown, status?: number, headers?: Headers): Response {
  return text(JSON.stringify(body), 'application/json', status, headers);
}

const PAGE_HEADERS: Headers = {
  'content-security-policy': `${CONTENT_SECURITY_POLICY}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`,
  'referrer-policy': 'no-referrer',
};

export function page(html: string): Response {
  return text(html, 'text/html; charset=utf-8', 200, PAGE_HEADERS);
}

export function errorBody({ code, message }: NeurandError): object {
  return { error: { code, message } };
}

/** A browser answers the Basic challenge with a dialogue, which only a person should get. */
export function refusal(error: NeurandError, isForPeople: boolean): Response {
  const headers: Headers = {};
  const wait = retryAfter(error);
  if (wait) headers[RETRY_AFTER_HEADER] = wait;
  if (error.code === 'UNAUTHENTICATED')
    headers['www-authenticate'] = `${isForPeople ? 'Basic' : 'Bearer'} realm="neurand"`;
  return json(errorBody(error), STATUSES[error.code as keyof typeof STATUSES] ?? STATUSES.INTERNAL, headers);
}

export function draws(reply: DrawsReply): Response {
  return json(reply, 200, { [MODEL_HEADER]: reply.model.name, [WEIGHTS_HEADER]: reply.model.weightsSha256 });
}

function byteHeaders(model: ModelInfo, format: ByteFormat): Headers {
  return {
    'content-type': format === 'raw' ? 'application/octet-stream' : 'text/plain',
    'cache-control': 'no-store',
    [MODEL_HEADER]: model.name,
    [WEIGHTS_HEADER]: model.weightsSha256,
  };
}

let turnEnd: Promise<void> | undefined;

/** Replies that wait for this leave together and wake a busy client only once, which raises the request rate by half. */
function endOfTurn(): Promise<void> {
  turnEnd ??= new Promise((resolve) =>
    setImmediate(() => {
      turnEnd = undefined;
      resolve();
    }),
  );
  return turnEnd;
}

export function bytes(reply: Reply | Promise<Reply>, format: ByteFormat): Promise<Response> {
  const toResponse = ({ model, data }: Reply): Response =>
    new Response(encodeBytes(data, format) as BodyInit, { headers: byteHeaders(model, format) });
  return reply instanceof Promise ? reply.then(toResponse) : endOfTurn().then(() => toResponse(reply));
}

/** Each chunk may overwrite the one before. */
async function* filled(chunks: AsyncIterable<Chunk>): AsyncGenerator<Buffer> {
  const memoryFor = reusedMemory();
  for await (const { byteCount, fill } of chunks) {
    const bytes = memoryFor(byteCount);
    fill(bytes);
    yield bytes;
  }
}

/** A stated length shows a cut even to HTTP/1.0, which proxies still speak. Clients misread lengths past 2^53. */
function lengthHeader(byteCount: bigint, format: ByteFormat): Headers {
  const length = { raw: byteCount, hex: 2n * byteCount, base64: 4n * ((byteCount + 2n) / 3n) }[format];
  return length <= Number.MAX_SAFE_INTEGER ? { 'content-length': String(length) } : {};
}

/** Writes to Node's response, since a web stream does not say when a chunk's memory is free again. */
export function stream(
  { model, byteCount, chunks }: OpenStream,
  format: ByteFormat,
  call: Call,
  { incoming, outgoing }: HttpBindings,
): Response {
  const headers = { ...byteHeaders(model, format), ...lengthHeader(byteCount, format) };
  if (incoming.method === 'HEAD') {
    call.outcome = 'OK';
    return new Response(null, { headers });
  }
  writeChunks(encodeChunks(filled(chunks), format), outgoing.writeHead(200, headers)).then(
    () => outgoing.end(),
    (error) => {
      call.fail(error);
      // HTTP has no place for an error after the first byte, and an orderly end would pass for a complete stream.
      outgoing.destroy();
    },
  );
  return RESPONSE_ALREADY_SENT;
}

/** The head waits for the first step, so that a self-test that cannot start gets a status of its own. */
export async function jsonLines(
  steps: AsyncIterable<SelfTestStep>,
  call: Call,
  outgoing: ServerResponse,
): Promise<Response> {
  async function* lines(): AsyncGenerator<string> {
    for await (const step of steps) {
      // nginx would hold the progress back.
      if (!outgoing.headersSent)
        outgoing.writeHead(200, { ...headersFor('application/x-ndjson'), 'x-accel-buffering': 'no' });
      yield `${JSON.stringify(step)}\n`;
    }
  }
  try {
    await writeChunks(lines(), outgoing);
    outgoing.end();
  } catch (error) {
    if (!outgoing.headersSent) throw error;
    outgoing.end(`${JSON.stringify(errorBody(call.fail(error)))}\n`);
  }
  return RESPONSE_ALREADY_SENT;
}
