// Most draws settle at their first try, on a fixed number of bytes. A tight loop over such tries, a run, is about three
// times as fast as single draws, and leaves every other case to those. So bulk draws give the values of single ones.
//
// A run is a top-level function that calls only constants of its own file. V8 looks an import or an export up at each
// use, which made runs twice as slow.
import type { Run, WordSource } from './word-source.ts';

export type NumberArray = Float64Array | Int32Array | Uint32Array | Int16Array | Uint16Array | Int8Array | Uint8Array;

/** Makes the first `count` values of `target`. */
export function fillInRuns(
  source: WordSource,
  target: NumberArray,
  drawOne: (index: number) => number,
  bytesEach: number,
  run: Run,
  count: number = target.length,
): void {
  for (let index = 0; index < count; index = source.lend(run, bytesEach, index + 1, count)) {
    target[index] = drawOne(index);
  }
}

export function fillSingly(target: NumberArray, drawOne: () => number): void {
  for (let index = 0; index < target.length; index++) target[index] = drawOne();
}
