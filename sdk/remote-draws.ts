// The draws of core/draws/, on the server's bytes.
import { checkOptionNames, checkUnchanged, toSeededStart } from '../src/core/arguments.ts';
import { checkBulk, checkPermutation, fillPermutation } from '../src/core/draws/bulk.ts';
import { checkNoMore } from '../src/core/draws/extra-arguments.ts';
import { bytesFor, drawFetched } from '../src/core/draws/fetched.ts';
import { forEachNumberDraw, type NumberDraw, type NumberDraws } from '../src/core/draws/number-draws.ts';
import type { NumberArray } from '../src/core/draws/runs.ts';
import { type ChoiceOptions, pickerFor, type SampleOptions } from '../src/core/draws/sample.ts';
import { checkList, type MutableList, shuffle, shuffleBytes } from '../src/core/draws/shuffle.ts';
import { uuid } from '../src/core/draws/uuid.ts';
import type { WordSource } from '../src/core/draws/word-source.ts';
import type { ModelInfo } from '../src/wire/contract.ts';
import { BYTES_OPTIONS, type BytesOptions, checkBytesOptions } from './remote-bytes.ts';

/** Options may follow any number of a draw's optional parameters. */
type WithOptions<Given extends unknown[]> =
  | Given
  | [...Given, options?: BytesOptions]
  | (Required<Given> extends [...infer Fewer, unknown] ? (Fewer extends Given ? WithOptions<Fewer> : never) : never);

type RemoteNumberDraws = {
  [Name in keyof NumberDraws]: (...parameters: WithOptions<Parameters<NumberDraws[Name]>>) => Promise<number>;
};

type RemoteBulkDraws = {
  [Name in keyof NumberDraws]: <Target extends NumberArray>(
    target: Target,
    ...parameters: WithOptions<Parameters<NumberDraws[Name]>>
  ) => Promise<Target>;
} & { permutation: <Target extends NumberArray>(target: Target, options?: BytesOptions) => Promise<Target> };

/** The embedded draws, with options last. A list or an array is written to only if its call succeeds. */
export interface RemoteDraws extends RemoteNumberDraws {
  shuffle: <List extends MutableList>(items: List, options?: BytesOptions) => Promise<List>;
  choice: <Item>(items: ArrayLike<Item>, options?: ChoiceOptions & BytesOptions) => Promise<Item>;
  sample: <Item>(items: ArrayLike<Item>, count: number, options?: SampleOptions & BytesOptions) => Promise<Item[]>;
  uuid: (options?: BytesOptions) => Promise<string>;
  readonly bulk: RemoteBulkDraws;
}

type Draw<Result> = (source: WordSource) => Result;
type Numbers = [number?, number?];

/** Removes the options from a call's arguments. They come last, however many parameters were left out before them. */
function takeOptions(parameters: unknown[]): BytesOptions | undefined {
  const last = parameters.at(-1);
  return typeof last === 'object' && !('length' in Object(last)) ? (parameters.pop() as BytesOptions) : undefined;
}

export function remoteDraws(randomBytes: (count: number, options: BytesOptions) => Promise<Uint8Array>): RemoteDraws {
  async function run<Result>(expectedBytes: number, options: BytesOptions = {}, draw: Draw<Result>): Promise<Result> {
    checkBytesOptions(options);
    const start = toSeededStart(options);
    // A copy, since the caller may change its options for its next call.
    let next: BytesOptions = { ...options, ...start, seedHex: undefined };
    const tellModel = options.onModel;
    if (start || tellModel) {
      // The later fetches must come from the weights that the first one named.
      next.onModel = (model: ModelInfo): void => {
        next = { ...next, model: model.name, weightsSha256: model.weightsSha256, onModel: undefined };
        tellModel?.(model);
      };
    }
    const fetch = (byteCount: number, offset?: bigint): Promise<Uint8Array> =>
      randomBytes(byteCount, start ? { ...next, offset } : next);
    return (await drawFetched(expectedBytes, start, fetch, draw)).result;
  }

  function single<Result>(draw: (source: WordSource, ...parameters: Numbers) => Result) {
    return async (...parameters: unknown[]): Promise<Result> => {
      const options = takeOptions(parameters);
      const drawOne: Draw<Result> = (source) => draw(source, ...(parameters as Numbers));
      return run(bytesFor(1, drawOne), options, drawOne);
    };
  }

  /** The values are made in memory of our own, since a draw may have to start again. */
  function fillAtOnce<Target extends NumberArray>(
    target: Target,
    expectedBytes: number,
    options: BytesOptions | undefined,
    fill: (source: WordSource, values: NumberArray) => void,
  ): Promise<Target> {
    const values = new Float64Array(target.length);
    return run(expectedBytes, options, (source) => {
      fill(source, values);
      checkUnchanged('target', target.length, values.length);
      target.set(values);
      values.fill(0);
      return target;
    });
  }

  function bulk(numberDraw: NumberDraw) {
    return async <Target extends NumberArray>(target: Target, ...rest: unknown[]): Promise<Target> => {
      const options = takeOptions(rest);
      const parameters = rest as Numbers;
      checkBulk(numberDraw, target, ...parameters);
      const expectedBytes = bytesFor(target.length, (source) => numberDraw.draw(source, ...parameters));
      return fillAtOnce(target, expectedBytes, options, (source, values) =>
        numberDraw.fill(source, values, ...parameters),
      );
    };
  }

  async function sample<Item>(
    items: ArrayLike<Item>,
    count: number,
    options: SampleOptions & BytesOptions = {},
    extra?: unknown,
  ): Promise<Item[]> {
    checkNoMore('sample(items, count, options)', extra);
    checkOptionNames(options, ['weights', 'replace', ...BYTES_OPTIONS]);
    const { weights, replace, ...bytesOptions } = options;
    const { expectedBytes, pick } = pickerFor(items, count, { weights, replace });
    const { length } = items;
    return run(expectedBytes, bytesOptions, (source) => {
      checkUnchanged('items', items.length, length);
      return pick(source).map((index) => items[index]);
    });
  }

  return {
    ...forEachNumberDraw(({ draw }) => single(draw)),
    uuid: single(uuid),
    sample,
    async choice<Item>(items: ArrayLike<Item>, options: ChoiceOptions & BytesOptions = {}): Promise<Item> {
      checkOptionNames(options, ['weights', ...BYTES_OPTIONS]);
      return (await sample(items, 1, { ...options, replace: true }))[0];
    },
    async shuffle<List extends MutableList>(items: List, options?: BytesOptions, extra?: unknown): Promise<List> {
      checkNoMore('shuffle(items, options)', extra);
      checkList(items);
      const { length } = items;
      return run(shuffleBytes(length), options, (source) => {
        checkUnchanged('items', items.length, length);
        for (const [index, item] of shuffle(source, Array.from(items)).entries()) items[index] = item;
        return items;
      });
    },
    bulk: {
      ...forEachNumberDraw(bulk),
      async permutation<Target extends NumberArray>(target: Target, options?: BytesOptions): Promise<Target> {
        checkPermutation(target);
        return fillAtOnce(target, shuffleBytes(target.length), options, fillPermutation);
      },
    },
  };
}
