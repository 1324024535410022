import { credentials, makeClientConstructor } from '@grpc/grpc-js';
import type { RandomServiceClient } from '../../src/wire/generated/neurand/v1/RandomService.ts';
import { serviceDefinition } from '../../src/wire/grpc-service.ts';

export function createPlainClient(address: string): RandomServiceClient {
  const PlainClient = makeClientConstructor(serviceDefinition, 'RandomService');
  return new PlainClient(address, credentials.createInsecure()) as unknown as RandomServiceClient;
}
