// Runs the synchronous draws of core/draws/ on bytes that arrive later, so they give what the embedded generator gives.
import { checkUnchanged, toSeededStart } from '../src/core/arguments.ts';
import { checkNoMore } from '../src/core/draws/extra-arguments.ts';
import { int } from '../src/core/draws/int.ts';
import { normal } from '../src/core/draws/normal.ts';
import { random } from '../src/core/draws/random.ts';
import { checkList, type MutableList, sample, shuffle } from '../src/core/draws/shuffle.ts';
import { uuid } from '../src/core/draws/uuid.ts';
import type { WordSource } from '../src/core/draws/word-source.ts';
import type { ModelInfo } from '../src/wire/contract.ts';
import { type BytesOptions, checkBytesOptions } from './remote-bytes.ts';

export interface RemoteDraws {
  /** A float in [0, 1) with 53 random bits. */
  random: (options?: BytesOptions) => Promise<number>;
  /** An unbiased integer in [min, max), or in [0, max). */
  int: ((max: number, options?: BytesOptions) => Promise<number>) &
    ((min: number, max: number, options?: BytesOptions) => Promise<number>);
  normal: (mean?: number, deviation?: number, options?: BytesOptions) => Promise<number>;
  /** Shuffles in place, and returns `items`. They are untouched if the call fails. */
  shuffle: <List extends MutableList>(items: List, options?: BytesOptions) => Promise<List>;
  /** `count` items without replacement, in random order. */
  sample: <Item>(items: ArrayLike<Item>, count: number, options?: BytesOptions) => Promise<Item[]>;
  uuid: (options?: BytesOptions) => Promise<string>;
}

const OUT_OF_BYTES: unique symbol = Symbol('out of bytes');
/** Every draw accepts these at its first try. */
const ZEROS: WordSource = { claim: (): number => 0, wordAt: (): number => 0 };

function wordsOf(bytes: Uint8Array): WordSource {
  let claimed = 0;
  return {
    claim(byteCount: number): number {
      claimed += byteCount;
      if (claimed > bytes.length) throw OUT_OF_BYTES;
      return claimed - byteCount;
    },
    wordAt: (at: number): number => bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24),
  };
}

function join(first: Uint8Array, second: Uint8Array): Uint8Array {
  const joined = new Uint8Array(first.length + second.length);
  joined.set(first);
  joined.set(second, first.length);
  return joined;
}

/** Removes the options from a call's arguments. They come last, however many parameters were left out before them. */
function takeOptions(parameters: unknown[]): BytesOptions | undefined {
  const last = parameters.at(-1);
  return typeof last === 'object' && !('length' in Object(last)) ? (parameters.pop() as BytesOptions) : undefined;
}

export function remoteDraws(randomBytes: (count: number, options: BytesOptions) => Promise<Uint8Array>): RemoteDraws {
  /** A draw that runs out is run again on the same bytes and more; starting afresh would favour short draws. */
  async function run<Result>(
    words: number,
    options: BytesOptions = {},
    draw: (source: WordSource) => Result,
  ): Promise<Result> {
    checkBytesOptions(options);
    const start = toSeededStart(options);
    // A copy, since the caller may change its options for its next call.
    let next: BytesOptions = start ? { ...options, ...start, seedHex: undefined, onModel } : { ...options };
    const tellModel = options.onModel;
    // The later fetches of a seeded draw must come from the same weights as its first.
    function onModel(model: ModelInfo): void {
      next = { ...next, model: model.name, weightsSha256: model.weightsSha256, onModel: undefined };
      tellModel?.(model);
    }
    let fetched = await randomBytes(4 * words, next);
    for (;;) {
      try {
        return draw(wordsOf(fetched));
      } catch (error) {
        if (error !== OUT_OF_BYTES) throw error;
      }
      const offset = start && start.offset + BigInt(fetched.length);
      fetched = join(fetched, await randomBytes(4 * words, { ...next, offset }));
    }
  }

  function single<Result>(words: number, draw: (source: WordSource, ...parameters: never[]) => Result) {
    return async (...parameters: unknown[]): Promise<Result> => {
      const options = takeOptions(parameters);
      const drawOne = (source: WordSource): Result => draw(source, ...(parameters as never[]));
      // Checks the arguments before anything is fetched.
      drawOne(ZEROS);
      return run(words, options, drawOne);
    };
  }

  return {
    random: single(2, random),
    int: single(4, int),
    normal: single(4, normal),
    uuid: single(4, uuid),
    async shuffle<List extends MutableList>(items: List, options?: BytesOptions, extra?: unknown): Promise<List> {
      checkNoMore('shuffle(items, options)', extra);
      checkList(items);
      const { length } = items;
      return run(length, options, (source) => {
        checkUnchanged('items', items.length, length);
        for (const [index, item] of shuffle(source, Array.from(items)).entries()) items[index] = item;
        return items;
      });
    },
    async sample<Item>(
      items: ArrayLike<Item>,
      count: number,
      options?: BytesOptions,
      extra?: unknown,
    ): Promise<Item[]> {
      checkNoMore('sample(items, count, options)', extra);
      sample(ZEROS, items, count);
      const { length } = items;
      return run(count, options, (source) => {
        checkUnchanged('items', items.length, length);
        return sample(source, items, count);
      });
    },
  };
}
