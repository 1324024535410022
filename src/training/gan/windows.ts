import * as tf from '@tensorflow/tfjs-core';
import { UNITS } from '../../generator/architectures/coupling.ts';
import { wrap } from './int16.ts';

/** The predictor sees all but the last. */
export const WINDOW_BLOCKS = 4;

export interface Windows {
  counters: tf.Tensor;
  /** One tensor a layer. */
  biases: tf.Tensor[];
}

/**
 * What each block adds to the first block's counter, and to its first biases. Windows take turns: counters at strides
 * 1, 2^16, 2^32 and 2^48, then one counter under related keys.
 */
function stepPatterns(windowCount: number): tf.Tensor[] {
  const [counterSteps, biasSteps] = [0, 1].map(() => tf.buffer([1, WINDOW_BLOCKS, windowCount, UNITS]));
  for (let window = 0; window < windowCount; window++) {
    const steps = window % (UNITS + 1) < UNITS ? counterSteps : biasSteps;
    for (let block = 0; block < WINDOW_BLOCKS; block++) steps.set(block, 0, block, window, window % UNITS);
  }
  return [counterSteps.toTensor(), biasSteps.toTensor()];
}

/** Random keys and counters for `runs` runs of `layers` layers. */
export function drawWindows(
  noise: (count: number) => Int16Array,
  { runs, layers, windows }: { runs: number; layers: number; windows: number },
): Windows {
  const shape = [layers + 1, runs, 1, windows, UNITS];
  const starts = tf.unstack(tf.tensor(Float32Array.from(noise(tf.util.sizeFromShape(shape))), shape));
  const [counters, firstBiases, ...laterBiases] = starts.map((start) => tf.concat(Array(WINDOW_BLOCKS).fill(start), 1));
  const [counterSteps, biasSteps] = stepPatterns(windows);
  return {
    counters: wrap(tf.add(counters, counterSteps)),
    biases: [wrap(tf.add(firstBiases, biasSteps)), ...laterBiases],
  };
}
