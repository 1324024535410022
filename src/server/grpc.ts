import { promisify } from 'node:util';
import { Server, ServerCredentials, type StatusObject, status } from '@grpc/grpc-js';
import { fromJSON, type PackageDefinition } from '@grpc/proto-loader';
import { ReflectionService } from '@grpc/reflection';
import { HealthImplementation, protoPath as healthProtoPath } from 'grpc-health-check';
import protobuf from 'protobufjs';
import type { RandomServiceHandlers } from '../../sdk/generated/neurand/v1/RandomService.ts';
import { packageDefinition, SERVICE_NAME, serviceDefinition } from '../../sdk/grpc-service.ts';
import { recycleBuffers } from '../../sdk/recycle-buffers.ts';
import { chunkSizes, writeChunks } from '../generator/chunks.ts';
import { encodePendingReply, type PendingReply } from './grpc-encoding.ts';
import { authority, type Listener, MAX_REQUEST_BYTES } from './listener.ts';
import { toPublicError } from './public-error.ts';
import type { OpenStream, RandomService } from './service.ts';

function toStatus(error: unknown): Partial<StatusObject> {
  const { code, message } = toPublicError(error);
  return { code: status[code as keyof typeof status] ?? status.INTERNAL, details: message };
}

function* repliesOf({ model, reader, byteCount }: OpenStream): Generator<PendingReply> {
  for (const size of chunkSizes(byteCount)) {
    recycleBuffers(size);
    yield { model, reader, byteCount: size };
  }
}

function handlersFor(service: RandomService): Pick<RandomServiceHandlers, 'GetBytes' | 'StreamBytes' | 'ListModels'> {
  return {
    GetBytes({ request }, reply): void {
      try {
        reply(null, service.bytes(request));
      } catch (error) {
        reply(toStatus(error));
      }
    },

    async StreamBytes(call): Promise<void> {
      try {
        await writeChunks(repliesOf(service.stream(call.request)), call);
        call.end();
      } catch (error) {
        call.emit('error', toStatus(error));
      }
    },

    ListModels(_call, reply): void {
      reply(null, { models: service.models() });
    },
  };
}

/** protobufjs misnames the entries of a map, and grpcurl then refuses the whole file, so `List` is served undescribed. */
function describeHealth(): PackageDefinition {
  const root = protobuf.loadSync(healthProtoPath);
  for (const part of [root.lookupService('Health').methods.List, root.lookupType('HealthListResponse')]) {
    part.parent?.remove(part);
  }
  return fromJSON(root.toJSON());
}

export async function listenGrpc(service: RandomService, host: string, port: number): Promise<Listener> {
  const server = new Server({ 'grpc.max_receive_message_length': MAX_REQUEST_BYTES, 'grpc.enable_channelz': 0 });
  const StreamBytes = { ...serviceDefinition.StreamBytes, responseSerialize: encodePendingReply };
  server.addService({ ...serviceDefinition, StreamBytes }, handlersFor(service));
  new HealthImplementation({ '': 'SERVING', [SERVICE_NAME]: 'SERVING' }).addToServer(server);
  new ReflectionService({ ...packageDefinition, ...describeHealth() }).addToServer(server);

  const boundPort = await promisify(server.bindAsync).call(
    server,
    authority(host, port),
    ServerCredentials.createInsecure(),
  );
  return { port: boundPort, close: (): void => server.forceShutdown() };
}
