// The standard health service. The whole server, RandomService and each model are services that it knows.
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type ServerUnaryCall,
  type ServerWritableStream,
  type sendUnaryData,
  status,
  type UntypedServiceImplementation,
} from '@grpc/grpc-js';
import { fromJSON, type PackageDefinition } from '@grpc/proto-loader';
import protobuf from 'protobufjs';
import { SERVICE_NAME } from '../../wire/grpc-service.ts';
import type { RandomService } from '../service.ts';

type Request = { service?: string };
type Reply = { status: 'SERVING' | 'NOT_SERVING' | 'SERVICE_UNKNOWN' };

export const HEALTH_SERVICE = 'grpc.health.v1.Health';
const WATCH_EVERY_MS = 250;
/** Watches need no token, so they have a limit of their own. */
const MAX_WATCHES = 1024;

/** Without `List`: protobufjs misnames the entries of its map, and grpcurl then refuses the whole file. */
export function describeHealth(): PackageDefinition {
  const root = protobuf.loadSync(
    createRequire(import.meta.url).resolve('grpc-health-check/proto/health/v1/health.proto'),
  );
  for (const part of [root.lookupService('Health').methods.List, root.lookupType('HealthListResponse')]) {
    part.parent?.remove(part);
  }
  return fromJSON(root.toJSON());
}

export function healthHandlers(service: RandomService): UntypedServiceImplementation {
  function statusOf({ service: name }: Request): Reply['status'] {
    const isWhole = !name || name === SERVICE_NAME;
    if (!isWhole && !service.models.list().some((model) => model.name === name)) return 'SERVICE_UNKNOWN';
    return service.isReady(isWhole ? undefined : name) ? 'SERVING' : 'NOT_SERVING';
  }

  let watches = 0;
  return {
    Check({ request }: ServerUnaryCall<Request, Reply>, reply: sendUnaryData<Reply>): void {
      const current = statusOf(request);
      if (current === 'SERVICE_UNKNOWN') reply({ code: status.NOT_FOUND, details: 'no such service' });
      else reply(null, { status: current });
    },

    async Watch(stream: ServerWritableStream<Request, Reply>): Promise<void> {
      if (watches >= MAX_WATCHES) {
        stream.emit('error', { code: status.RESOURCE_EXHAUSTED, details: `${MAX_WATCHES} watches are open` });
        return;
      }
      watches++;
      for (let told: Reply['status'] | undefined; !stream.destroyed; await sleep(WATCH_EVERY_MS)) {
        const current = statusOf(stream.request);
        if (current !== told) stream.write({ status: current });
        told = current;
        if (service.isDraining) break;
      }
      watches--;
      stream.emit('error', { code: status.UNAVAILABLE, details: 'the server is shutting down' });
    },
  };
}
