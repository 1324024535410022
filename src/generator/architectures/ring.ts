import { loadEmbeddedKernel } from '../../kernels/embedded.ts';
import type { Architecture } from '../architecture.ts';
import { KEY_BYTES } from '../keys.ts';
import type { Network } from '../network.ts';
import { type TileKernel, tiledKeystream } from './tiles.ts';

/** The 32-bit units of a block. A layer has one weight for each. */
export const RING_UNITS = 4;
export const MAX_RING_LAYERS = 32;
/** The low bits of a counter, which count the blocks of a tile. */
export const TILE_COUNTER_BITS = 10;

export interface RingExports {
  memory: WebAssembly.Memory;
  TILE: WebAssembly.Global;
  TILE_BYTES: WebAssembly.Global;
  WEIGHTS: WebAssembly.Global;
  KEY: WebAssembly.Global;
  generate: TileKernel['generate'];
}

/** Makes networks that run on one instance of the kernel. It keeps nothing between reads. */
export function ringNetworksOn(instance: RingExports): (weights: Int32Array) => Network {
  const { generate, memory, TILE, TILE_BYTES, WEIGHTS, KEY } = instance;
  const kernel = { generate, tile: new Uint8Array(memory.buffer, TILE.value, TILE_BYTES.value) };
  const kernelWeights = new Int32Array(memory.buffer, WEIGHTS.value, MAX_RING_LAYERS * RING_UNITS);
  const kernelKey = new Uint8Array(memory.buffer, KEY.value, KEY_BYTES);
  return (weights) => (key) =>
    tiledKeystream(kernel, weights.length / RING_UNITS, () => {
      kernelWeights.set(weights);
      kernelKey.set(key);
    });
}

let onSharedKernel: ((weights: Int32Array) => Network) | undefined;

/** It keeps no copy of the weights, so the guard's checks cover every open stream. */
export function ringNetwork(weights: Int32Array): Network {
  return (key) => {
    // Not before a stream is opened, since a start-up snapshot has no WebAssembly.
    onSharedKernel ??= ringNetworksOn(loadEmbeddedKernel<RingExports>('ring'));
    return onSharedKernel(weights)(key);
  };
}

export const ring: Architecture<Int32Array> = {
  WeightArray: Int32Array,
  shapes: `[1 to ${MAX_RING_LAYERS}, ${RING_UNITS}]`,
  weightCount([layers, ...row]): number | undefined {
    const isStack = layers >= 1 && layers <= MAX_RING_LAYERS && String(row) === String(RING_UNITS);
    return isStack ? layers * RING_UNITS : undefined;
  },
  isSlow: false,
  network: ringNetwork,
  cuts: (weights): Network[] =>
    Array.from({ length: weights.length / RING_UNITS - 1 }, (_, last) =>
      ringNetwork(weights.subarray(0, (last + 1) * RING_UNITS)),
    ),
};
