import { STREAM_BYTES } from '../src/core/arguments.ts';
import { NeurandError } from '../src/core/error.ts';
import type { ModelInfo, WireRequest } from '../src/wire/contract.ts';
import { badReply, isModelInfo } from '../src/wire/replies.ts';
import type { Attempt } from './attempt.ts';
import type { Job } from './connection.ts';
import type { ReadMethod } from './transports/transport.ts';

export interface ReadPlan {
  method: ReadMethod;
  count: bigint;
  seedHex?: string;
  offset: bigint;
  model?: string;
  weightsSha256?: string;
  /** Whether the rest must come from the model and weights that gave the first byte. */
  keepsModel: boolean;
}

export interface CheckedPiece<Bytes> {
  data: Bytes;
  model: ModelInfo;
}

/**
 * Yields exactly the planned number of bytes, over any number of tries. Each try asks for what is still missing:
 * a seeded read from the exact byte, and an unseeded one afresh, so nothing comes twice.
 */
export class ResumableRead<Bytes extends Uint8Array> implements Job<Bytes, CheckedPiece<Bytes>> {
  readonly #plan: ReadPlan;
  #received: bigint = 0n;
  #kept: ModelInfo | undefined;

  constructor(plan: ReadPlan) {
    this.#plan = plan;
  }

  async *run(attempt: Attempt<Bytes>): AsyncGenerator<CheckedPiece<Bytes>> {
    const { method, count, keepsModel } = this.#plan;
    const receivedBefore = this.#received;
    // The last try was cut between its last byte and its end.
    if (receivedBefore > 0n && receivedBefore === count) return;
    const request = this.#remainder();
    for await (const { data, model } of attempt.send((transport, signal) => transport.read(method, request, signal))) {
      this.#checkOrigin(model, request);
      if (data.length === 0) continue;
      const received = this.#received + BigInt(data.length);
      if (received > count) throw badReply(`holds more than the ${count} bytes asked for`);
      this.#received = received;
      if (keepsModel) this.#kept ??= { ...model };
      yield { data, model };
    }
    if (this.#received === count) return;
    // A proxy may pass a cut on as a clean end.
    const code = this.#received > receivedBefore ? 'UNAVAILABLE' : 'BAD_REPLY';
    throw new NeurandError(code, `the reply ended early, after ${this.#received} bytes`);
  }

  /** Bytes from a reply that turned out bad must not be built on. */
  isFinal({ code }: NeurandError, wasFruitful: boolean): boolean {
    return code === 'BAD_REPLY' && wasFruitful;
  }

  #remainder(): WireRequest {
    const { count, seedHex, offset, model } = this.#plan;
    const left = count - this.#received;
    // 2^64 does not fit the wire's integers. As a count it is the endless stream; as an offset nothing follows it.
    return {
      model: this.#kept?.name ?? model,
      count: left === STREAM_BYTES ? undefined : String(left),
      seedHex,
      offset: seedHex && String((offset + this.#received) % STREAM_BYTES),
    };
  }

  #checkOrigin(model: unknown, request: WireRequest): asserts model is ModelInfo {
    if (!isModelInfo(model)) throw badReply('names no model, so it is not from neurand');
    const name = this.#kept?.name ?? request.model ?? model.name;
    if (model.name !== name) throw badReply(`is not from model ${name}`);
    const hash = this.#kept?.weightsSha256 ?? this.#plan.weightsSha256 ?? model.weightsSha256;
    if (model.weightsSha256 !== hash) {
      throw new NeurandError('MODEL_MISMATCH', `model ${name} has the weights ${model.weightsSha256}, not ${hash}`);
    }
  }
}
