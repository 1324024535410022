import { setTimeout as sleep } from 'node:timers/promises';
import type { Reading } from './reading.ts';

export type Bytes = AsyncIterable<Uint8Array>;

/** A format is told from this much of a capture. */
export const OPENING_BYTES: number = 2 ** 16;
/** Of a live source, from what comes this soon after its first byte, if that is at least `LEAST_LIVE_BYTES`. */
const LIVE_OPENING_MS = 1500;
const LEAST_LIVE_BYTES = 100;

/** A stream of bytes whose start has been seen. */
export interface Opened {
  /** The first `OPENING_BYTES`, however the stream was chunked. */
  start: Buffer;
  /** Whether nothing follows `start`. */
  isWhole: boolean;
  /** The whole stream, `start` included. */
  bytes: Bytes;
}

export interface Peeked<Item> {
  seen: Item[];
  hasEnded: boolean;
  /** The whole stream again, `seen` included. */
  all: AsyncIterable<Item>;
}

/** Takes items until `isEnough` or the end. `patience`, once it gives a promise, ends the wait when that resolves. */
export async function peek<Item>(
  items: AsyncIterable<Item>,
  isEnough: (item: Item) => boolean,
  patience?: () => Promise<undefined> | undefined,
): Promise<Peeked<Item>> {
  const iterator = items[Symbol.asyncIterator]();
  const seen: Item[] = [];
  let pending: Promise<IteratorResult<Item>> | undefined;
  let next: IteratorResult<Item> | undefined;
  do {
    pending = iterator.next();
    next = await Promise.race([pending, patience?.() ?? pending]);
    if (next === undefined || next.done) break;
    pending = undefined;
    seen.push(next.value);
  } while (!isEnough(next.value));

  async function* all(): AsyncGenerator<Item> {
    yield* seen.splice(0);
    for (let item = await (pending ?? iterator.next()); !item.done; item = await iterator.next()) yield item.value;
  }
  return { seen, hasEnded: next?.done === true, all: all() };
}

/** `peek` at more than `OPENING_BYTES` of bytes or text, or at what a live source gives in time. */
export function peekOpening<Chunk extends { length: number }>(
  chunks: AsyncIterable<Chunk>,
  { pace }: Reading,
): Promise<Peeked<Chunk>> {
  let length = 0;
  let timer: Promise<undefined> | undefined;
  const isEnough = (chunk: Chunk): boolean => {
    length += chunk.length;
    if (pace === 'live') timer ??= sleep(LIVE_OPENING_MS, undefined, { ref: false });
    return length > OPENING_BYTES;
  };
  return peek(chunks, isEnough, () => (length >= LEAST_LIVE_BYTES ? timer : undefined));
}

export async function open(bytes: Bytes, reading: Reading): Promise<Opened> {
  const { seen, hasEnded, all } = await peekOpening(bytes, reading);
  const length = seen.reduce((sum, chunk) => sum + chunk.length, 0);
  return { start: Buffer.concat(seen, Math.min(length, OPENING_BYTES)), isWhole: hasEnded, bytes: all };
}

/** The bytes from offset `start` up to `end`. */
export async function* slice(bytes: Bytes, start: number, end: number = Number.POSITIVE_INFINITY): Bytes {
  let offset = 0;
  for await (const chunk of bytes) {
    const piece = chunk.subarray(Math.max(start - offset, 0), end - offset);
    if (piece.length > 0) yield piece;
    offset += chunk.length;
    if (offset >= end) return;
  }
}

export async function* map<From, To>(
  items: AsyncIterable<From> | Iterable<From>,
  convert: (item: From) => To,
): AsyncGenerator<To> {
  for await (const item of items) yield convert(item);
}

/** Calls `close` however the reading ends. A generator's `finally` would miss a `return` before the first item. */
export function closing<Item>(items: AsyncIterable<Item>, close: () => Promise<void>): AsyncIterableIterator<Item> {
  const iterator = items[Symbol.asyncIterator]();
  return {
    async next(): Promise<IteratorResult<Item>> {
      let next: IteratorResult<Item> | undefined;
      try {
        next = await iterator.next();
        return next;
      } finally {
        if (next === undefined || next.done) await close();
      }
    },
    async return(): Promise<IteratorResult<Item>> {
      await close();
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator](): AsyncIterableIterator<Item> {
      return this;
    },
  };
}
