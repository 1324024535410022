import { loadKernel } from '../../kernels/load.ts';
import type { Architecture } from '../architecture.ts';
import { expandKey } from '../keys.ts';
import type { Keystream, Network } from '../network.ts';

/** Units in each half of the state. */
export const UNITS = 4;
export const LAYER_WEIGHTS: number = UNITS * UNITS;
export const MAX_LAYERS = 32;

const BLOCK_BYTES = 16n;
/** The kernel makes 8 blocks at once. */
const GROUP_BYTES = 128n;
const LAYER_PARAMETERS: number = LAYER_WEIGHTS + UNITS;

interface Exports {
  OUTPUT: WebAssembly.Global;
  OUTPUT_BYTES: WebAssembly.Global;
  PARAMETERS: WebAssembly.Global;
  generate(layers: number, counter: bigint, byteCount: number): void;
}

interface Kernel {
  generate: Exports['generate'];
  output: Uint8Array;
  parameters: Int16Array;
}

/** One instance serves every stream: it keeps nothing between reads, and instances are dear. */
let sharedKernel: Kernel | undefined;

function startKernel(): Kernel {
  const { generate, memory, OUTPUT, OUTPUT_BYTES, PARAMETERS } = loadKernel<Exports>('coupling');
  return {
    generate,
    output: new Uint8Array(memory.buffer, OUTPUT.value, OUTPUT_BYTES.value),
    parameters: new Int16Array(memory.buffer, PARAMETERS.value, MAX_LAYERS * LAYER_PARAMETERS),
  };
}

/** The stream under explicit biases, `UNITS` a layer. */
export function couplingKeystream(weights: Int16Array, biases: ArrayLike<number>): Keystream {
  sharedKernel ??= startKernel();
  const kernel = sharedKernel;
  const layers = weights.length / LAYER_WEIGHTS;
  const parameters = new Int16Array(layers * LAYER_PARAMETERS);
  for (let layer = 0, next = 0; layer < layers; layer++) {
    for (let index = 0; index < LAYER_WEIGHTS; index++) parameters[next++] = weights[layer * LAYER_WEIGHTS + index];
    for (let unit = 0; unit < UNITS; unit++) parameters[next++] = biases[layer * UNITS + unit];
  }

  return (offset, target) => {
    kernel.parameters.set(parameters);
    for (let done = 0; done < target.length; ) {
      const position = offset + BigInt(done);
      const intoGroup = position % GROUP_BYTES;
      const skipped = Number(intoGroup);
      const end = Math.min(kernel.output.length, skipped + target.length - done);
      kernel.generate(layers, (position - intoGroup) / BLOCK_BYTES, end);
      target.set(kernel.output.subarray(skipped, end), done);
      done += end - skipped;
    }
  };
}

/** `weights` holds each layer's 4 x 4 matrix, row by row. The key supplies the biases. */
export function couplingNetwork(weights: Int16Array): Network {
  const biasCount = weights.length / UNITS;
  return (key) => {
    const material = expandKey(key, 2 * biasCount);
    return couplingKeystream(
      weights,
      Array.from({ length: biasCount }, (_, index) => material.readInt16LE(2 * index)),
    );
  };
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
