import {
  checkOptionNames,
  checkWithinStream,
  type SeedOptions,
  STREAM_BYTES,
  toPosition,
  toSeededStart,
} from '../src/core/arguments.ts';
import { toHex } from '../src/core/encodings.ts';
import { invalidArgument } from '../src/core/error.ts';
import { mixInPlatformRandom } from '../src/core/mix.ts';
import { MAX_REPLY_BYTES, type ModelInfo } from '../src/wire/contract.ts';
import { CALL_OPTIONS, type CallOptions, checkCallback, checkCallOptions } from './call.ts';
import type { Connection } from './connection.ts';
import { Prefetcher } from './prefetcher.ts';
import { type ReadPlan, ResumableRead } from './resumable-read.ts';
import { toWeightsHash } from './settings.ts';
import type { ReadMethod } from './transports/transport.ts';

/** Larger calls are streamed: a busy slow model is silent until a single reply is whole, and a quota cannot pace one. */
const SMALL_CALL_BYTES: number = 64 * 1024;
export const BYTES_OPTIONS: string[] = [
  'seed',
  'seedHex',
  'offset',
  'model',
  'weightsSha256',
  'onModel',
  ...CALL_OPTIONS,
];
const STREAM_OPTIONS: string[] = ['bytes', ...BYTES_OPTIONS];

export interface BytesOptions extends SeedOptions, CallOptions {
  /** One of the server's models. Its first is the default. */
  model?: string;
  /** Refuses bytes from any other weights. */
  weightsSha256?: string;
  /** Told which model and weights the call's first byte comes from. */
  onModel?: (model: ModelInfo) => void;
}

export interface StreamOptions extends BytesOptions {
  /** The stream is endless without this. */
  bytes?: number | bigint;
}

export function checkModelName(model: unknown): void {
  if (model !== undefined && typeof model !== 'string') throw invalidArgument('model', 'a name', model);
}

export function checkBytesOptions(options: BytesOptions, names: string[] = BYTES_OPTIONS): void {
  checkOptionNames(options, names);
  checkModelName(options.model);
  checkCallback('onModel', options.onModel);
}

/** A server's bytes in any amount. Unseeded ones are mixed here, so neither the server nor the wire knows the result. */
export class RemoteBytes<Bytes extends Uint8Array> {
  readonly #connection: Connection<Bytes>;
  readonly #weightsSha256: string | undefined;
  readonly #prefetchers: Map<string | undefined, Prefetcher> = new Map();

  constructor(connection: Connection<Bytes>, weightsSha256: string | undefined) {
    this.#connection = connection;
    this.#weightsSha256 = weightsSha256;
  }

  /** No caller may hold `target` yet: it is filled piece by piece. */
  fill(target: Uint8Array, options: BytesOptions): Promise<void> | undefined {
    checkBytesOptions(options);
    if (target.length > MAX_REPLY_BYTES) return this.#fetch('stream', target, options);
    if (target.length > SMALL_CALL_BYTES) return this.#fetch('brief-stream', target, options);
    // A pool does not record where its bytes came from.
    const asksForOrigin = options.weightsSha256 !== undefined || options.onModel !== undefined;
    if (target.length === 0 || asksForOrigin || toSeededStart(options)) return this.#fetch('bytes', target, options);
    checkCallOptions(options);
    return this.#prefetcherFor(options.model).fill(target, options);
  }

  async *stream(options: StreamOptions): AsyncGenerator<Bytes> {
    checkBytesOptions(options, STREAM_OPTIONS);
    const count = options.bytes === undefined ? undefined : toPosition('bytes', options.bytes);
    yield* this.#read({ ...this.#plan('stream', count, options), keepsModel: true }, options);
  }

  discard(): void {
    for (const prefetcher of this.#prefetchers.values()) prefetcher.discard();
  }

  #prefetcherFor(model: string | undefined): Prefetcher {
    const known = this.#prefetchers.get(model);
    if (known) return known;
    const prefetcher = new Prefetcher((target, options) =>
      this.#fetch('bytes', target, { ...options, model }).catch((error) => {
        // Its pool is empty, and names that the server lacks must not pile up.
        if (!options.signal?.aborted) this.#prefetchers.delete(model);
        throw error;
      }),
    );
    this.#prefetchers.set(model, prefetcher);
    return prefetcher;
  }

  async #fetch(method: ReadMethod, target: Uint8Array, options: BytesOptions): Promise<void> {
    const plan = this.#plan(method, BigInt(target.length), options);
    let filled = 0;
    for await (const piece of this.#read(plan, options)) {
      target.set(piece, filled);
      piece.fill(0);
      filled += piece.length;
    }
  }

  /** Every byte from the server passes here, and leaves mixed unless it is seeded. */
  async *#read(plan: ReadPlan, options: BytesOptions): AsyncGenerator<Bytes> {
    let { onModel } = options;
    for await (const { data, model } of this.#connection.run(new ResumableRead<Bytes>(plan), options)) {
      onModel?.(model);
      onModel = undefined;
      if (plan.seedHex === undefined) mixInPlatformRandom(data);
      yield data;
    }
  }

  #plan(method: ReadMethod, wanted: bigint | undefined, options: BytesOptions): ReadPlan {
    const start = toSeededStart(options);
    const offset = start?.offset ?? 0n;
    const count = wanted ?? STREAM_BYTES - offset;
    checkWithinStream(method === 'stream' ? 'bytes' : 'count', offset, count);
    return {
      method,
      count,
      seedHex: start && toHex(start.seed),
      offset,
      model: options.model,
      weightsSha256: toWeightsHash(options.weightsSha256) ?? this.#weightsSha256,
      keepsModel: start !== undefined,
    };
  }
}
