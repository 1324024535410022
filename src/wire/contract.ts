// What the server and the SDK agree on, beside proto/neurand/v1/random.proto.

export const MAX_REPLY_BYTES: number = 1024 * 1024;

export const MODEL_HEADER = 'neurand-model';
export const WEIGHTS_HEADER = 'neurand-weights-sha256';
/** In gRPC's trailers: the error's code, where it says more than the status does. */
export const CODE_HEADER = 'neurand-code';
/** Whole seconds, in HTTP's headers and gRPC's trailers. */
export const RETRY_AFTER_HEADER = 'retry-after';

export interface ModelInfo {
  name: string;
  weightsSha256: string;
}

/** A request for bytes, the same over gRPC and HTTP. Integers are decimal text, since they reach 2^64. */
export interface WireRequest {
  count?: string;
  seed?: string;
  seedHex?: string;
  offset?: string;
  model?: string;
}
