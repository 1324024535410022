import type { ServerHttp2Stream } from 'node:http2';
import {
  Metadata,
  ServerInterceptingCall,
  type ServerInterceptingCallInterface,
  type ServerInterceptor,
  type StatusObject,
  status,
} from '@grpc/grpc-js';
import { invalidArgument } from '../../core/error.ts';
import { CODE_HEADER, RETRY_AFTER_HEADER } from '../../wire/contract.ts';
import { Call, type CallContext, retryAfter } from '../call.ts';
import { MALFORMED } from './malformed.ts';

const PROBES: string[] = ['/grpc.health.v1.Health/Check', '/grpc.health.v1.Health/Watch'];

/** Sent by a proxy that will try another replica, as in deploy/nginx.conf. */
const BALANCER_HEADER = 'neurand-balancer';

type PartialStatus = Pick<StatusObject, 'code' | 'details'> & { metadata?: Metadata | null };

/** A handler is given the same metadata object as the interceptor. */
const admitted: WeakMap<Metadata, Call> = new WeakMap();

export function callOf({ metadata }: { metadata: Metadata }): Call {
  return admitted.get(metadata) as Call;
}

export function toStatus(call: Call, cause: unknown): StatusObject {
  const error = call.fail(cause);
  const metadata = new Metadata();
  const wait = retryAfter(error);
  if (wait) metadata.set(RETRY_AFTER_HEADER, wait);
  if (error.code === 'QUARANTINED') metadata.set(CODE_HEADER, error.code);
  const name = error.code === 'QUARANTINED' ? 'UNAVAILABLE' : error.code;
  return { code: status[name as keyof typeof status] ?? status.INTERNAL, details: error.message, metadata };
}

/** A status queues behind data that the client has not read, and grpc-js offers no other way to end a call. */
function http2StreamOf(first: ServerInterceptingCallInterface): ServerHttp2Stream {
  return (first as unknown as { stream: ServerHttp2Stream }).stream;
}

/** gRPC's errors travel as HTTP 200, and nginx tries another replica only for an HTTP error. */
function refuseWith503(stream: ServerHttp2Stream, { code, details, metadata }: PartialStatus): void {
  const headers = { 'content-type': 'application/grpc', 'grpc-status': code, 'grpc-message': encodeURI(details) };
  stream.respond({ ':status': 503, ...headers, ...metadata?.toHttp2Headers() }, { endStream: true });
}

/** Passes every call through the gate, those of reflection included, before its request is read. */
export function admission(context: CallContext): ServerInterceptor {
  return ({ path, requestStream, responseStream }, below) => {
    // Only the paths of registered methods get here.
    const stream = http2StreamOf(below);
    const call = new Call('grpc', path.slice(path.lastIndexOf('/') + 1), stream, context);
    let isFromBalancer = false;
    call.awaitClient(context.timeouts.requestMs);
    return new ServerInterceptingCall(below, {
      start: (listen) =>
        listen({
          onReceiveMetadata(metadata, next): void {
            try {
              call.admit(
                PROBES.includes(path) ? 'open' : 'token',
                below.getHost(),
                metadata.get('authorization')[0]?.toString(),
              );
            } catch (error) {
              below.sendStatus(toStatus(call, error));
              return;
            }
            admitted.set(metadata, call);
            isFromBalancer = metadata.get(BALANCER_HEADER).length > 0;
            // grpc-js refuses a request that is too large by itself, and tells no interceptor.
            call.outcome = 'INVALID_ARGUMENT';
            next(metadata);
          },
          onReceiveMessage(message, next): void {
            if (message === MALFORMED) {
              below.sendStatus(toStatus(call, invalidArgument('the request', 'a protobuf message of its type')));
              return;
            }
            call.outcome = 'OK';
            next(message);
          },
          onReceiveHalfClose(next): void {
            if (!requestStream) call.stopWaiting();
            next();
          },
        }),
      sendMessage(message, next): void {
        // The service times its own streams, and a health watch is silent by design.
        if (requestStream || !responseStream) call.awaitClient();
        next(message);
      },
      sendStatus(outcome, next): void {
        const { headersSent, closed, destroyed } = stream;
        const isRefusal = call.outcome === 'QUARANTINED' && !headersSent && !closed && !destroyed;
        if (isRefusal && isFromBalancer) refuseWith503(stream, outcome);
        else next(outcome);
      },
    });
  };
}
