import { Metadata, type MethodDefinition, type ServiceError, status } from '@grpc/grpc-js';
import { ownCopy } from '../../src/core/buffers.ts';
import { type ErrorCode, isRemoteCode, NeurandError } from '../../src/core/error.ts';
import { CODE_HEADER, RETRY_AFTER_HEADER, type WireRequest } from '../../src/wire/contract.ts';
import { serviceDefinition } from '../../src/wire/grpc-service.ts';
import { badReply, parseJson, parseRetryAfter } from '../../src/wire/replies.ts';
import { Channel } from './grpc-channel.ts';
import type { Piece, Query, ReadMethod, Target, Transport } from './transport.ts';

type Method<Request, Reply> = Pick<
  MethodDefinition<Request, Reply>,
  'path' | 'requestSerialize' | 'responseDeserialize'
>;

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

function toPiece({ data, model }: Piece<Buffer>): Piece<Buffer> {
  // grpc-js joins each message in a new buffer, but Node cuts small ones from its shared pool.
  return { data: data.length < Buffer.poolSize ? ownCopy(data) : data, model };
}

export function createTransport(target: Target): Transport<Buffer> {
  const channel = new Channel(target);
  const { client } = channel;
  const metadata = new Metadata();
  if (target.token !== undefined) metadata.set('authorization', `Bearer ${target.token}`);
  /** Calls that were cancelled, or may yet be. */
  let unfinishedCalls = 0;

  function track(call: { cancel(): void }, signal: AbortSignal): void {
    unfinishedCalls++;
    signal.addEventListener('abort', () => call.cancel());
  }

  /** As a stream of one reply, a small call would cost more. */
  function callOnce<Request, Reply>(
    { path, requestSerialize, responseDeserialize }: Method<Request, Reply>,
    request: Request,
    signal: AbortSignal,
  ): Promise<Reply> {
    return new Promise((resolve, reject) => {
      const onEnd = (error: ServiceError | null, reply?: Reply): void => {
        if (error) {
          reject(channel.failure ?? fromStatus(error));
          return;
        }
        unfinishedCalls--;
        resolve(reply as Reply);
      };
      track(client.makeUnaryRequest(path, requestSerialize, responseDeserialize, request, metadata, onEnd), signal);
    });
  }

  async function* callStream<Request, Reply>(
    { path, requestSerialize, responseDeserialize }: Method<Request, Reply>,
    request: Request,
    signal: AbortSignal,
  ): AsyncGenerator<Reply> {
    const call = client.makeServerStreamRequest(path, requestSerialize, responseDeserialize, request, metadata);
    track(call, signal);
    // Cancelling is reported as an error, even once the loop below has stopped listening.
    call.on('error', () => {});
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
      if (method === 'bytes') yield toPiece(await callOnce(GetBytes, request, signal));
      else for await (const reply of callStream(StreamBytes, request, signal)) yield toPiece(reply);
    },
    async *ask(query: Query, signal: AbortSignal): AsyncGenerator<unknown> {
      if (query.subject === 'audit') {
        yield parseJson((await callOnce(GetAudit, { id: query.id }, signal)).json);
      } else {
        const method = { models: ListModels, health: GetHealth, audits: ListAudits }[query.subject];
        yield await callOnce<object, unknown>(method, {}, signal);
      }
    },
    async *selfTest(model: string | undefined, signal: AbortSignal): AsyncGenerator<unknown> {
      for await (const { progress, audit } of callStream(SelfTest, { model }, signal)) {
        yield audit ? { audit: parseJson(audit.json) } : { progress };
      }
    },
    isSpent: (): boolean => channel.isLost || channel.failure !== undefined || unfinishedCalls >= MOST_CANCELLATIONS,
    close: (): void => channel.close(),
  };
}
