import { invalidArgument } from '../../core/error.ts';
import { BLOCK_BYTES } from '../../kernels/assembly/captures/codes.ts';

export type Bytes = AsyncIterable<Uint8Array>;

/** Fresh, aligned blocks of one size (but the last), so that nothing later depends on how the input was chunked. */
export async function* inBlocks(chunks: Bytes | Iterable<Uint8Array>, bytesToSkip = 0): AsyncGenerator<Uint8Array> {
  let block = new Uint8Array(BLOCK_BYTES);
  let filled = 0;
  for await (const chunk of chunks) {
    if (!(chunk instanceof Uint8Array)) throw invalidArgument('a capture', 'a stream of bytes', typeof chunk);
    let position = Math.min(bytesToSkip, chunk.length);
    bytesToSkip -= position;
    while (position < chunk.length) {
      const piece = chunk.subarray(position, position + BLOCK_BYTES - filled);
      block.set(piece, filled);
      position += piece.length;
      filled += piece.length;
      if (filled < BLOCK_BYTES) continue;
      yield block;
      block = new Uint8Array(BLOCK_BYTES);
      filled = 0;
    }
  }
  if (filled > 0) yield block.subarray(0, filled);
}

/** Takes items until `isEnough` or the end. `all` is the whole stream again, those items included. */
export async function peek<Item>(
  items: AsyncIterable<Item>,
  isEnough: (item: Item) => boolean,
): Promise<{ seen: Item[]; all: AsyncIterable<Item> }> {
  const iterator = items[Symbol.asyncIterator]();
  const seen: Item[] = [];
  for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
    seen.push(next.value);
    if (isEnough(next.value)) break;
  }
  async function* all(): AsyncGenerator<Item> {
    yield* seen.splice(0);
    yield* { [Symbol.asyncIterator]: (): AsyncIterator<Item> => iterator };
  }
  return { seen, all: all() };
}

export async function* map<From, To>(items: AsyncIterable<From>, convert: (item: From) => To): AsyncGenerator<To> {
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
