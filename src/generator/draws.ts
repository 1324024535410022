import type { Bytes } from '../core/buffers.ts';
import { type BulkDraws, bulkDrawsFrom } from '../core/draws/bulk.ts';
import { binomial, poisson } from '../core/draws/counts.ts';
import { exponential } from '../core/draws/exponential.ts';
import { checkOneArgument } from '../core/draws/extra-arguments.ts';
import { beta, gamma } from '../core/draws/gamma.ts';
import { int } from '../core/draws/int.ts';
import { logNormal, normal } from '../core/draws/normal.ts';
import type { NumberDraws } from '../core/draws/number-draws.ts';
import { random } from '../core/draws/random.ts';
import { type ChoiceOptions, choice, type SampleOptions, sample } from '../core/draws/sample.ts';
import { type MutableList, shuffle } from '../core/draws/shuffle.ts';
import { uuid } from '../core/draws/uuid.ts';
import type { ByteReader } from './byte-reader.ts';

/** Every member works detached, so `random` can stand in for `Math.random`. */
export interface Draws extends NumberDraws {
  randomBytes: (count: number) => Bytes;
  /** Overwrites every byte of `target`, and returns it. */
  fill: <View extends ArrayBufferView>(target: View) => View;
  /** Shuffles in place, and returns `items`. */
  shuffle: <List extends MutableList>(items: List) => List;
  choice: <Item>(items: ArrayLike<Item>, options?: ChoiceOptions) => Item;
  /** `count` items in the order in which they were picked, by default without replacement. */
  sample: <Item>(items: ArrayLike<Item>, count: number, options?: SampleOptions) => Item[];
  uuid: () => string;
  /** Fills a typed array with the values that single calls would give, several times as fast. */
  readonly bulk: BulkDraws;
}

/** Each draw has a function of its own, which V8 inlines where it is called. Ones made by a loop would share their code. */
export function drawsFrom(reader: ByteReader): Draws {
  return {
    randomBytes(count: number, second?: unknown, third?: unknown): Bytes {
      checkOneArgument('randomBytes(count)', count, second, third);
      return reader.randomBytes(count);
    },
    fill<View extends ArrayBufferView>(target: View, second?: unknown, third?: unknown): View {
      checkOneArgument('fill(target)', target, second, third);
      return reader.fill(target);
    },
    random: (...parameters) => random(reader, ...parameters),
    int: (...parameters) => int(reader, ...parameters),
    normal: (...parameters) => normal(reader, ...parameters),
    exponential: (...parameters) => exponential(reader, ...parameters),
    gamma: (...parameters) => gamma(reader, ...parameters),
    beta: (...parameters) => beta(reader, ...parameters),
    logNormal: (...parameters) => logNormal(reader, ...parameters),
    poisson: (...parameters) => poisson(reader, ...parameters),
    binomial: (...parameters) => binomial(reader, ...parameters),
    shuffle: (...parameters) => shuffle(reader, ...parameters),
    choice: (...parameters) => choice(reader, ...parameters),
    sample: (...parameters) => sample(reader, ...parameters),
    uuid: (...parameters) => uuid(reader, ...parameters),
    bulk: bulkDrawsFrom(reader),
  };
}
