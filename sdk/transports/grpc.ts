import { Metadata, type MethodDefinition, type ServiceError, status } from '@grpc/grpc-js';
import { ownCopy } from '../buffers.ts';
import { type ErrorCode, isRemoteCode, NeurandError } from '../error.ts';
import { serviceDefinition } from '../grpc-service.ts';
import { recycleBuffers } from '../recycle-buffers.ts';
import { badReply, parseJson, parseRetryAfter } from '../replies.ts';
import { CODE_HEADER, RETRY_AFTER_HEADER, type WireRequest } from '../wire.ts';
import { Channel } from './grpc-channel.ts';
import type { Piece, Query, ReadMethod, Target, Transport } from './transport.ts';

/** An HTTP/2 server drops a connection, and every call on it, after about 1,000 cancellations in a burst. */
const MOST_CANCELLATIONS = 500;

function toErrorCode({ code, details, metadata }: ServiceError): ErrorCode {
  const [statedCode] = metadata.get(CODE_HEADER);
  if (isRemoteCode(statedCode)) return statedCode;
  // The caller's own cancellation never gets here, so these are the resets of a server or a proxy.
  if (code === status.CANCELLED || /^(Received RST_STREAM|Bandwidth exhausted)/.test(details)) return 'UNAVAILABLE';
  // Any page that is not gRPC seems to start with a huge length.
  if (/^(Received message larger|Response message parsing)/.test(details)) return 'BAD_REPLY';
  const name = status[code];
  return isRemoteCode(name) ? name : 'BAD_REPLY';
}

/** It has no `cause`, since the trailers in one could echo the token. */
function fromStatus(error: ServiceError): NeurandError {
  if (error.details.includes('Last error: Protocol error'))
    return badReply('is not HTTP/2; does this port serve gRPC?');
  const message = error.details
    .replace(/^No connection established\. Last error: (Error: )?|\. Resolution note: $/g, '')
    .replace(/^AggregateError$/, 'none of its addresses took the connection');
  const retryAfterMs = parseRetryAfter(error.metadata.get(RETRY_AFTER_HEADER)[0]?.toString());
  return new NeurandError(toErrorCode(error), message, { retryAfterMs });
}

export function createTransport(target: Target): Transport<Buffer> {
  const channel = new Channel(target);
  const metadata = new Metadata();
  if (target.token !== undefined) metadata.set('authorization', `Bearer ${target.token}`);
  /** Calls that were cancelled, or may yet be. */
  let unfinishedCalls = 0;

  /** A unary call is a stream of one reply on the wire, so one path serves both. */
  async function* replies<Request, Reply>(
    {
      path,
      requestSerialize,
      responseDeserialize,
    }: Pick<MethodDefinition<Request, Reply>, 'path' | 'requestSerialize' | 'responseDeserialize'>,
    request: Request,
    signal: AbortSignal,
  ): AsyncGenerator<Reply> {
    const call = channel.client.makeServerStreamRequest(path, requestSerialize, responseDeserialize, request, metadata);
    unfinishedCalls++;
    // Cancelling is reported as an error, even once the loop below has stopped listening.
    call.on('error', () => {});
    signal.addEventListener('abort', () => call.cancel());
    try {
      yield* call;
      unfinishedCalls--;
    } catch (error) {
      throw channel.failure ?? fromStatus(error as ServiceError);
    }
  }

  const { GetBytes, StreamBytes, ListModels, GetHealth, ListAudits, GetAudit, SelfTest } = serviceDefinition;
  return {
    async *read(method: ReadMethod, request: WireRequest, signal: AbortSignal): AsyncGenerator<Piece<Buffer>> {
      for await (const { data, model } of replies(method === 'bytes' ? GetBytes : StreamBytes, request, signal)) {
        recycleBuffers(data.length);
        // grpc-js joins each message in a new buffer, but Node cuts small ones from its shared pool.
        yield { data: data.length < Buffer.poolSize ? ownCopy(data) : data, model };
      }
    },
    async *ask(query: Query, signal: AbortSignal): AsyncGenerator<unknown> {
      if (query.subject === 'audit') {
        for await (const { json } of replies(GetAudit, { id: query.id }, signal)) yield parseJson(json);
      } else {
        const method = { models: ListModels, health: GetHealth, audits: ListAudits }[query.subject];
        yield* replies<object, unknown>(method, {}, signal);
      }
    },
    async *selfTest(model: string | undefined, signal: AbortSignal): AsyncGenerator<unknown> {
      for await (const { progress, audit } of replies(SelfTest, { model }, signal)) {
        yield audit ? { audit: parseJson(audit.json) } : { progress };
      }
    },
    isSpent: (): boolean => channel.isLost || channel.failure !== undefined || unfinishedCalls >= MOST_CANCELLATIONS,
    close: (): void => channel.close(),
  };
}
