// The five convolutions, which recompute only the pixels that a step changes. image-plan.ts explains the tables.
import { FLOAT, multiply4, relu, VECTOR } from './vectors';

export const STEPS = 100;
export const CONVOLUTIONS = 5;
export const FEATURES = 8;
export const CHANNELS = 4;
const TAPS = 9;
const INDEX = 2;
/** A step changes at most 3 x 3 pixels of a layer. */
export const MAX_VERSIONS = 9 * STEPS;

/** For each layer, `MAX_VERSIONS` times the versions under the filter's taps. */
export const SOURCES = memory.data(CONVOLUTIONS * MAX_VERSIONS * TAPS * INDEX, 16);
/** For each layer, the versions made before each step and after the last. */
export const STARTS = memory.data(CONVOLUTIONS * (STEPS + 1) * INDEX, 16);

const LAYER_BYTES = (1 + MAX_VERSIONS) * VECTOR;
/** The versions of the image's pixels, a float each, then those of each layer's, a vector each. */
const VERSIONS = memory.data((1 + CONVOLUTIONS) * LAYER_BYTES, 16);

function convolve(layer: i32, step: i32, filter: usize): void {
  const inputs = VERSIONS + layer * LAYER_BYTES;
  const starts = STARTS + (layer * (STEPS + 1) + step) * INDEX;
  const end = <i32>load<u16>(starts, INDEX);
  for (let made = <i32>load<u16>(starts); made < end; made++) {
    const sources = SOURCES + (layer * MAX_VERSIONS + made) * TAPS * INDEX;
    let sum = f32x4.splat(0);
    for (let tap = 0; tap < TAPS; tap++) {
      const source = <usize>load<u16>(sources + tap * INDEX);
      if (source === 0) continue;
      const product =
        layer === 0
          ? f32x4.mul(v128.load32_splat(inputs + source * FLOAT), v128.load(filter + tap * VECTOR))
          : inline.always(multiply4(inputs + source * VECTOR, filter + tap * CHANNELS * VECTOR, VECTOR));
      sum = f32x4.add(sum, product);
    }
    v128.store(inputs + LAYER_BYTES + (1 + made) * VECTOR, relu(sum));
  }
}

/** Piles a step's features onto the image, writes the last layer's one pixel, and returns the address after the filters. */
export function convolveImage(output: usize, features: usize, step: i32, filters: usize): usize {
  const cell = VERSIONS + (1 + step * FEATURES) * FLOAT;
  v128.store(cell, v128.load(features));
  v128.store(cell, v128.load(features, VECTOR), VECTOR);
  for (let layer = 0; layer < CONVOLUTIONS; layer++) {
    inline.always(convolve(layer, step, filters));
    filters += TAPS * (layer === 0 ? 1 : CHANNELS) * VECTOR;
  }
  v128.store(output, v128.load(VERSIONS + CONVOLUTIONS * LAYER_BYTES + (1 + step) * VECTOR));
  return filters;
}
