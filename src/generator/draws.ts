import { int } from '../core/draws/int.ts';
import { normal } from '../core/draws/normal.ts';
import { random } from '../core/draws/random.ts';
import { type MutableList, sample, shuffle } from '../core/draws/shuffle.ts';
import { uuid } from '../core/draws/uuid.ts';
import type { ByteReader } from './byte-reader.ts';

/** Every member works detached, so `random` can stand in for `Math.random`. */
export interface Draws {
  randomBytes: (count: number) => Buffer;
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
    randomBytes: (count: number): Buffer => reader.randomBytes(count),
    fill: <View extends ArrayBufferView>(target: View): View => reader.fill(target),
    random: (): number => random(reader),
    int: (bound: number, upperBound?: number): number => int(reader, bound, upperBound),
    normal: (mean?: number, deviation?: number): number => normal(reader, mean, deviation),
    shuffle: <List extends MutableList>(items: List): List => shuffle(reader, items),
    sample: <Item>(items: ArrayLike<Item>, count: number): Item[] => sample(reader, items, count),
    uuid: (): string => uuid(reader),
  };
}
