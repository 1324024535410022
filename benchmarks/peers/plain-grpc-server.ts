// The gRPC server that one would write first: grpc-js with default options, sending `crypto.randomBytes`.
import { randomBytes } from 'node:crypto';
import { Readable, type Writable } from 'node:stream';
import { Server, ServerCredentials } from '@grpc/grpc-js';
import type { RandomServiceHandlers } from '../../src/wire/generated/neurand/v1/RandomService.ts';
import { serviceDefinition } from '../../src/wire/grpc-service.ts';

const messageBytes: number = Number(process.argv[2]);

function* messages(count: number): Generator<{ data: Buffer }> {
  for (let sent = 0; sent < count; sent += messageBytes) yield { data: randomBytes(messageBytes) };
}

const handlers: Pick<RandomServiceHandlers, 'GetBytes' | 'StreamBytes'> = {
  GetBytes: ({ request }, reply): void => reply(null, { data: randomBytes(Number(request.count)) }),
  StreamBytes: (call): void => void Readable.from(messages(Number(call.request.count))).pipe(call as Writable),
};

const server: Server = new Server();
server.addService(serviceDefinition, handlers);
server.bindAsync('127.0.0.1:0', ServerCredentials.createInsecure(), (error, port) => {
  if (error) throw error;
  console.log(`127.0.0.1:${port}`);
});
