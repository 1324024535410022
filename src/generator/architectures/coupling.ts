import { loadEmbeddedKernel } from '../../kernels/embedded.ts';
import type { Architecture } from '../architecture.ts';
import { expandKey } from '../keys.ts';
import type { Keystream, Network } from '../network.ts';
import { type TileKernel, tiledKeystream } from './tiles.ts';

/** Units in each half of the state. */
export const UNITS = 4;
export const LAYER_WEIGHTS: number = UNITS * UNITS;
export const MAX_LAYERS = 32;
const LAYER_BIAS_BYTES: number = 2 * UNITS;

interface Exports {
  TILE: WebAssembly.Global;
  TILE_BYTES: WebAssembly.Global;
  WEIGHTS: WebAssembly.Global;
  BIASES: WebAssembly.Global;
  generate: TileKernel['generate'];
}

interface Kernel extends TileKernel {
  weights: Int16Array;
  biases: Uint8Array;
}

/** One instance serves every stream: it keeps nothing between reads, and instances are dear. */
let sharedKernel: Kernel | undefined;

function startKernel(): Kernel {
  const { generate, memory, TILE, TILE_BYTES, WEIGHTS, BIASES } = loadEmbeddedKernel<Exports>('coupling');
  return {
    generate,
    tile: new Uint8Array(memory.buffer, TILE.value, TILE_BYTES.value),
    weights: new Int16Array(memory.buffer, WEIGHTS.value, MAX_LAYERS * LAYER_WEIGHTS),
    biases: new Uint8Array(memory.buffer, BIASES.value, MAX_LAYERS * LAYER_BIAS_BYTES),
  };
}

/**
 * The stream under explicit biases: `UNITS` a layer, each of 16 bits, little-endian.
 * It keeps no copy of the weights, so the guard's checks cover every open stream.
 */
export function couplingKeystream(weights: Int16Array, biases: Uint8Array): Keystream {
  sharedKernel ??= startKernel();
  const kernel = sharedKernel;
  return tiledKeystream(kernel, weights.length / LAYER_WEIGHTS, () => {
    kernel.weights.set(weights);
    kernel.biases.set(biases);
  });
}

/** `weights` holds each layer's 4 x 4 matrix, row by row. The key supplies the biases. */
export function couplingNetwork(weights: Int16Array): Network {
  const biasBytes = (weights.length / LAYER_WEIGHTS) * LAYER_BIAS_BYTES;
  return (key) => couplingKeystream(weights, expandKey(key, biasBytes));
}

export const coupling: Architecture<Int16Array> = {
  WeightArray: Int16Array,
  shapes: `[1 to ${MAX_LAYERS}, ${UNITS}, ${UNITS}]`,
  weightCount([layers, ...matrix]): number | undefined {
    const isStack = layers >= 1 && layers <= MAX_LAYERS && String(matrix) === String([UNITS, UNITS]);
    return isStack ? layers * LAYER_WEIGHTS : undefined;
  },
  isSlow: false,
  network: couplingNetwork,
  cuts: (weights): Network[] =>
    Array.from({ length: weights.length / LAYER_WEIGHTS - 1 }, (_, last) =>
      couplingNetwork(weights.subarray(0, (last + 1) * LAYER_WEIGHTS)),
    ),
};
