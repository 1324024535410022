// What the server does, whatever the protocol.
import { setTimeout as sleep } from 'node:timers/promises';
import { checkWithinStream, parsePosition, type SeededStart, STREAM_BYTES, toSeededStart } from '../core/arguments.ts';
import { allocateResult } from '../core/buffers.ts';
import { drawFetched } from '../core/draws/fetched.ts';
import { invalidArgument, NeurandError } from '../core/error.ts';
import { chunkSizes } from '../generator/chunks.ts';
import type { Guard } from '../guard/interface.ts';
import { pause } from '../sentry/pause.ts';
import { MAX_REPLY_BYTES, type ModelInfo, type WireRequest } from '../wire/contract.ts';
import type { DrawsRequest } from '../wire/draws.ts';
import type { Health, StoredAudit } from '../wire/evidence.ts';
import type { Call } from './call.ts';
import { planDraws } from './draw-plans.ts';
import type { OpenCalls } from './limits/open-calls.ts';
import type { ServedModel, ServedModels } from './served-models.ts';
import { type Fill, readInTurns } from './sources/source.ts';
import type { Telemetry } from './telemetry/telemetry.ts';

/** Up to here, a reply costs less than the bookkeeping for it would. */
const SMALL_REPLY_BYTES: number = 16 * 1024;
const PROGRESS_EVERY_MS = 1000;

export interface Reply {
  model: ModelInfo;
  data: Buffer;
}

export interface DrawsReply {
  model: ModelInfo;
  values: number[] | string[];
  /** Where a seeded stream goes on. */
  nextOffset?: string;
}

/** Bytes that are yet to be written into the adapter's own memory. */
export interface Chunk {
  model: ModelInfo;
  byteCount: number;
  fill: Fill;
}

export interface OpenStream {
  model: ModelInfo;
  byteCount: bigint;
  /** Ask for a chunk only when the client has taken the one before. */
  chunks: AsyncIterable<Chunk>;
}

export type SelfTestStep = { progress: number } | { audit: StoredAudit<unknown> };

interface CheckedRequest {
  served: ServedModel;
  start: SeededStart | undefined;
  byteCount: bigint;
}

export class RandomService {
  readonly models: ServedModels;
  readonly guard: Guard;
  readonly #calls: OpenCalls;
  readonly #telemetry: Telemetry;
  isDraining: boolean = false;

  constructor(models: ServedModels, guard: Guard, calls: OpenCalls, telemetry: Telemetry) {
    this.models = models;
    this.guard = guard;
    this.#calls = calls;
    this.#telemetry = telemetry;
  }

  /** Whether to send requests here: all of them, or those for one model. */
  isReady(modelName?: string): boolean {
    if (this.isDraining) return false;
    if (modelName === undefined) return this.#currentDefault() !== undefined;
    return !this.guard.quarantineSignal(modelName).aborted;
  }

  /** All that is told without a token. */
  status(): Health['status'] | 'draining' {
    return this.isDraining ? 'draining' : this.guard.health().status;
  }

  bytes(request: WireRequest, call: Call): Reply | Promise<Reply> {
    if (request.count === undefined) throw invalidArgument('count', 'given');
    const count = parsePosition('count', request.count);
    if (count > MAX_REPLY_BYTES)
      throw invalidArgument('count', `at most ${MAX_REPLY_BYTES}; stream larger amounts`, count);
    const checked = this.#check(request, count, call);
    const { info, source } = checked.served;
    const byteCount = Number(count);
    if (byteCount > SMALL_REPLY_BYTES || !source.readNow) return this.#gather(checked, call);
    call.account.chargeReply(byteCount);
    this.#telemetry.recordBytes(info, byteCount);
    return { model: info, data: source.readNow(checked.start, byteCount) };
  }

  /** The bytes that the draws are made from count against the quota, as if they had been sent. */
  async draws(request: DrawsRequest, call: Call): Promise<DrawsReply> {
    const { expectedBytes, draw } = planDraws(request);
    const { served, start } = this.#check(request, undefined, call);
    const fetch = async (count: number, offset: bigint = 0n): Promise<Buffer> => {
      const byteCount = BigInt(count);
      checkWithinStream('count', offset, byteCount);
      return (await this.#gather({ served, start: start && { ...start, offset }, byteCount }, call)).data;
    };
    const { result, usedBytes } = await drawFetched(expectedBytes, start, fetch, draw);
    return { model: served.info, values: result, nextOffset: start && String(start.offset + BigInt(usedBytes)) };
  }

  /** Throws for a bad request at once, before any byte is sent. */
  stream(request: WireRequest, call: Call): OpenStream {
    const count = request.count === undefined ? undefined : parsePosition('count', request.count);
    const checked = this.#check(request, count, call);
    this.#calls.openStream(call, count === undefined);
    return { model: checked.served.info, byteCount: checked.byteCount, chunks: this.#chunks(checked, call) };
  }

  /** A quarantined model may be tested too. Progress is repeated while it stands still, so that nothing on the way times out. */
  async *selfTest(modelName: string | undefined, call: Call): AsyncGenerator<SelfTestStep> {
    const { name } = this.models.find(modelName).info;
    this.#calls.openStream(call, false);
    const { signal } = call;
    let progress = 0;
    let onStart: (nothing: undefined) => void;
    const started = new Promise<undefined>((resolve) => {
      onStart = resolve;
    });
    const onProgress = (share: number): void => {
      progress = share;
      onStart(undefined);
    };
    const result = this.guard.selfTest(name, { signal, onProgress }).catch((error) => {
      throw signal.reason ?? error;
    });
    let audit = await Promise.race([result, started]);
    while (!audit) {
      call.awaitClient();
      yield { progress };
      signal.throwIfAborted();
      call.stopWaiting();
      audit = await Promise.race([result, sleep(PROGRESS_EVERY_MS, undefined)]);
    }
    call.outcome = 'OK';
    call.awaitClient();
    yield { audit };
  }

  #currentDefault(): ServedModel | undefined {
    return this.models.succession.find(({ info }) => !this.guard.quarantineSignal(info.name).aborted);
  }

  #check({ seed, seedHex, offset, model }: WireRequest, count: bigint | undefined, { account }: Call): CheckedRequest {
    const start = toSeededStart({
      seed,
      seedHex,
      offset: offset === undefined ? undefined : parsePosition('offset', offset),
    });
    if (start && count !== undefined) checkWithinStream('count', start.offset, count);
    // A seed means other bytes under another model, so a seeded request never falls back.
    const served = (model === undefined && !start && this.#currentDefault()) || this.models.find(model);
    this.guard.quarantineSignal(served.info.name).throwIfAborted();
    account.checkBytes();
    return { served, start, byteCount: count ?? STREAM_BYTES - (start?.offset ?? 0n) };
  }

  /** Called after each wait, so that no byte leaves once a call has lost its right to it. */
  #checkStillAllowed(served: ServedModel, { account, signal }: Call): void {
    signal.throwIfAborted();
    this.guard.quarantineSignal(served.info.name).throwIfAborted();
    if (account.isRevoked) throw new NeurandError('UNAUTHENTICATED', 'the token has been revoked');
  }

  async #gather({ served, start, byteCount }: CheckedRequest, call: Call): Promise<Reply> {
    const { info, source } = served;
    const length = Number(byteCount);
    this.#calls.openReply(call, info.name, Math.max(length, SMALL_REPLY_BYTES));
    call.account.chargeReply(length);
    const data = allocateResult(length);
    await readInTurns(source, source.open(start, call.account), data, call.signal, () =>
      this.#checkStillAllowed(served, call),
    );
    this.#telemetry.recordBytes(info, length);
    call.outcome = 'OK';
    return { model: info, data };
  }

  async *#chunks({ served, start, byteCount }: CheckedRequest, call: Call): AsyncGenerator<Chunk> {
    const { info, source } = served;
    const { account, signal } = call;
    const cursor = source.open(start, account);
    const largest = (): number => Math.min(source.largestChunk, account.largestChunk, this.#calls.largestChunk);
    for (const size of chunkSizes(byteCount, largest)) {
      signal.throwIfAborted();
      call.stopWaiting();
      const waitMs = account.chargeChunk(size);
      if (waitMs > 0) await pause(waitMs, signal);
      const fill = await cursor.next(size, signal);
      this.#checkStillAllowed(served, call);
      this.#telemetry.recordBytes(info, size);
      call.awaitClient();
      yield { model: info, byteCount: size, fill };
    }
    call.outcome = 'OK';
  }
}
