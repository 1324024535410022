import { EventEmitter, once } from 'node:events';
import { NeurandError } from '../../core/error.ts';
import { MAX_REPLY_BYTES } from '../../wire/contract.ts';
import type { Call } from '../call.ts';

/** Streams share this, a chunk each, so stalled readers hold little however many they are. */
const CHUNK_MEMORY_BYTES: number = 16 * MAX_REPLY_BYTES;
const REPLY_MEMORY_BYTES: number = 128 * MAX_REPLY_BYTES;
/** A token may always hold this much of each model, so that neither another token nor a slow model shuts it out. */
const ASSURED_REPLY_BYTES: number = 2 * MAX_REPLY_BYTES;
/** A call that is ended for a drain has this long to take its last chunk and its status. */
export const FAREWELL_MS = 1000;

function shuttingDown(): NeurandError {
  return new NeurandError('UNAVAILABLE', 'the server is shutting down; go on at another, or when it is back');
}

/** The calls that outlive a turn of the event loop. */
export class OpenCalls {
  readonly #maxStreams: number;
  readonly #countTokens: () => number;
  readonly #open: Map<Call, { isEndless: boolean }> = new Map();
  readonly #events: EventEmitter = new EventEmitter();
  #isDraining: boolean = false;
  streams: number = 0;
  replyBytes: number = 0;

  constructor(maxStreams: number, countTokens: () => number) {
    this.#maxStreams = maxStreams;
    this.#countTokens = countTokens;
  }

  get largestChunk(): number {
    return Math.ceil(CHUNK_MEMORY_BYTES / this.streams);
  }

  openStream(call: Call, isEndless: boolean): void {
    if (isEndless && this.#isDraining) throw shuttingDown();
    // A token may always have its equal share, so one that fills the server shuts out only itself.
    if (this.streams >= this.#maxStreams && call.account.openStreams >= this.#maxStreams / this.#countTokens()) {
      throw new NeurandError('RESOURCE_EXHAUSTED', `the server has its limit of ${this.#maxStreams} streams open`);
    }
    this.#hold(call, isEndless, (change) => {
      this.streams += change;
      call.account.openStreams += change;
    });
  }

  /** Replies have a limit of their own, so streams cannot crowd them out. */
  openReply(call: Call, modelName: string, byteCount: number): void {
    const { replyBytesByModel } = call.account;
    const held = (): number => replyBytesByModel.get(modelName) ?? 0;
    if (this.replyBytes + byteCount > REPLY_MEMORY_BYTES && held() + byteCount > ASSURED_REPLY_BYTES) {
      const message = `the server has its limit of ${REPLY_MEMORY_BYTES} bytes in replies that are not yet read`;
      throw new NeurandError('RESOURCE_EXHAUSTED', message);
    }
    this.#hold(call, false, (change) => {
      this.replyBytes += change * byteCount;
      replyBytesByModel.set(modelName, held() + change * byteCount);
    });
  }

  /** Ends the endless streams, and resolves when the other calls are over too. */
  async drain(): Promise<void> {
    this.#isDraining = true;
    for (const [call, { isEndless }] of this.#open) if (isEndless) call.stop(shuttingDown(), FAREWELL_MS);
    if (this.#open.size > 0) await once(this.#events, 'empty');
  }

  endAll(): void {
    for (const call of this.#open.keys()) call.stop(shuttingDown(), FAREWELL_MS);
  }

  #hold(call: Call, isEndless: boolean, count: (change: 1 | -1) => void): void {
    this.#open.set(call, { isEndless });
    count(1);
    call.outcome = 'CANCELLED';
    call.onClose(() => {
      this.#open.delete(call);
      count(-1);
      if (this.#open.size === 0) this.#events.emit('empty');
    });
  }
}
