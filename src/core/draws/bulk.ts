// Draws that fill a typed array with what single calls would give.
import { toBytesView } from '../buffers.ts';
import { invalidArgument } from '../error.ts';
import { checkOneArgument } from './extra-arguments.ts';
import { trialSource } from './fetched.ts';
import { forEachNumberDraw, type NumberDraw, type NumberDraws } from './number-draws.ts';
import type { NumberArray } from './runs.ts';
import { shuffle } from './shuffle.ts';
import type { WordSource } from './word-source.ts';

/** Each takes the array before the draw's own parameters, and returns it. */
export type BulkDraws = {
  [Name in keyof NumberDraws]: <Target extends NumberArray>(
    target: Target,
    ...parameters: Parameters<NumberDraws[Name]>
  ) => Target;
} & {
  /** The numbers from 0 up to the array's length, in the order that `shuffle` would give them. */
  permutation: <Target extends NumberArray>(target: Target) => Target;
};

/** The integers that each kind of array holds exactly, by its name. */
const INTEGER_RANGES: Record<string, [number, number] | undefined> = {
  Float64Array: [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER],
  Int32Array: [-(2 ** 31), 2 ** 31 - 1],
  Uint32Array: [0, 2 ** 32 - 1],
  Int16Array: [-(2 ** 15), 2 ** 15 - 1],
  Uint16Array: [0, 2 ** 16 - 1],
  Int8Array: [-(2 ** 7), 2 ** 7 - 1],
  Uint8Array: [0, 2 ** 8 - 1],
};

/** An array would wrap or round, in silence, any value that it cannot hold. `range` is left out for floats. */
function checkTarget(target: NumberArray, range?: [number, number]): void {
  const kind = ArrayBuffer.isView(target) ? target[Symbol.toStringTag] : undefined;
  const held = kind && INTEGER_RANGES[kind];
  if (range === undefined ? kind !== 'Float64Array' : !held || range[0] < held[0] || range[1] > held[1]) {
    const expected = range ? `a typed array that holds the integers from ${range[0]} to ${range[1]}` : 'a Float64Array';
    throw invalidArgument('target', expected, kind);
  }
  // That refuses memory which is gone.
  if (target.length === 0) toBytesView(target);
}

export function checkBulk(
  { draw, range }: NumberDraw,
  target: NumberArray,
  first?: number,
  second?: number,
  third?: unknown,
): void {
  draw(trialSource(), first, second, third);
  checkTarget(target, range?.(first as number, second));
}

export function checkPermutation(target: NumberArray): void {
  checkTarget(target, [0, Math.max(0, (target?.length ?? 0) - 1)]);
}

export function fillPermutation(source: WordSource, target: NumberArray): void {
  for (let index = 0; index < target.length; index++) target[index] = index;
  shuffle(source, target);
}

export function bulkDrawsFrom(source: WordSource): BulkDraws {
  function toBulk(draw: NumberDraw) {
    return <Target extends NumberArray>(target: Target, first?: number, second?: number, third?: unknown): Target => {
      checkBulk(draw, target, first, second, third);
      draw.fill(source, target, first, second);
      return target;
    };
  }

  function permutation<Target extends NumberArray>(target: Target, second?: unknown, third?: unknown): Target {
    checkOneArgument('permutation(target)', target, second, third);
    checkPermutation(target);
    fillPermutation(source, target);
    return target;
  }

  return Object.assign(forEachNumberDraw(toBulk), { permutation });
}
