import type { Bytes } from '../core/buffers.ts';
import { checkOneArgument } from '../core/draws/extra-arguments.ts';
import { int } from '../core/draws/int.ts';
import { normal } from '../core/draws/normal.ts';
import { random } from '../core/draws/random.ts';
import { type MutableList, sample, shuffle } from '../core/draws/shuffle.ts';
import { uuid } from '../core/draws/uuid.ts';
import type { ByteReader } from './byte-reader.ts';

/** Every member works detached, so `random` can stand in for `Math.random`. */
export interface Draws {
  randomBytes: (count: number) => Bytes;
  /** Overwrites every byte of `target`, and returns it. */
  fill: <View extends ArrayBufferView>(target: View) => View;
  /** A float in [0, 1) with 53 random bits. */
  random: () => number;
  /** An unbiased integer in [min, max), or in [0, max). */
  int: ((max: number) => number) & ((min: number, max: number) => number);
  normal: (mean?: number, deviation?: number) => number;
  /** Shuffles in place, and returns `items`. */
  shuffle: <List extends MutableList>(items: List) => List;
  /** `count` items without replacement, in random order. */
  sample: <Item>(items: ArrayLike<Item>, count: number) => Item[];
  uuid: () => string;
}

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
    int: (...parameters: [number, number?]) => int(reader, ...parameters),
    normal: (...parameters) => normal(reader, ...parameters),
    shuffle: (...parameters) => shuffle(reader, ...parameters),
    sample: (...parameters) => sample(reader, ...parameters),
    uuid: (...parameters) => uuid(reader, ...parameters),
  };
}
