import { fromJSON, type PackageDefinition } from '@grpc/proto-loader';
import type { RandomServiceDefinition } from './generated/neurand/v1/RandomService.ts';
import { schema } from './generated/schema.ts';

export const SERVICE_NAME = 'neurand.v1.RandomService';

// The same options as the generated types, in scripts/build.js.
export const packageDefinition: PackageDefinition = fromJSON(schema, { longs: String, defaults: true });
export const serviceDefinition = packageDefinition[SERVICE_NAME] as unknown as RandomServiceDefinition;
