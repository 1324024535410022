// The generator of "Pseudo-Random Number Generation using Generative Adversarial Networks", section 2.0.2.
// Its weaknesses are the point of keeping it, so nothing here hashes or mixes its inputs: see docs/models.md.

import { loadKernel } from '../../kernels/load.ts';
import { sum } from '../../math/numbers.ts';
import type { Architecture } from '../architecture.ts';
import type { Keystream, Network } from '../network.ts';

export const OUTPUTS = 8;
/** The seed and the counter, four hidden layers, and the output. */
export const WIDTHS: number[] = [2, 30, 30, 30, 30, OUTPUTS];
/** The slope of every leaky ReLU below zero. */
export const LEAK = 0.2;
/** Outputs are real numbers in [0, 2^16 - 1]. */
export const MODULUS: number = 2 ** 16 - 1;

/** A layer is stored as a row of weights for each input, then a row of biases. */
export interface LayerShape {
  inputs: number;
  units: number;
}

export const LAYERS: LayerShape[] = WIDTHS.slice(1).map((units, layer) => ({ inputs: WIDTHS[layer], units }));

export function weightCount(layers: LayerShape[]): number {
  return sum(layers.map(({ inputs, units }) => (inputs + 1) * units));
}

const BLOCK_BYTES: number = 2 * OUTPUTS;
const SEEDS: number = 2 ** 16;
/** float32 cannot count further, so here the counter starts again under the next seed. */
const COUNTERS: number = 2 ** 24;
const PERIOD_BYTES: bigint = BigInt(SEEDS * COUNTERS * BLOCK_BYTES);

interface Exports {
  BATCH: WebAssembly.Global;
  WEIGHTS: WebAssembly.Global;
  EVEN_UNITS: WebAssembly.Global;
  ODD_UNITS: WebAssembly.Global;
  dense(weights: number, source: number, inputs: number, target: number, units: number, leak: number): void;
}

/** The output layer's activation, exact for any finite float32, and far quicker than `%`. */
export function modulo(value: number): number {
  let reduced = value;
  // Too large for the product below. But its low bits are zeros, and 2^16 is 1 mod 2^16 - 1.
  while (Math.abs(reduced) >= 2 ** 52 && Number.isFinite(reduced)) reduced /= 2 ** 16;
  return reduced - MODULUS * Math.floor(reduced / MODULUS);
}

/** Makes the bytes of a batch of consecutive blocks. */
class BatchRunner {
  readonly bytes: Uint8Array;
  readonly #view: DataView;
  readonly #batch: number;
  readonly #inputs: Float32Array;
  readonly #outputs: Float32Array;
  readonly #layers: (() => void)[];
  readonly #activation: typeof modulo;

  constructor(weights: Float32Array, activation: typeof modulo) {
    const { memory, dense, BATCH, WEIGHTS, EVEN_UNITS, ODD_UNITS } = loadKernel<Exports>('paper-gan');
    const unitsAt = (depth: number): number => (depth % 2 === 0 ? EVEN_UNITS : ODD_UNITS).value;
    new Float32Array(memory.buffer, WEIGHTS.value).set(weights);
    this.#layers = LAYERS.map(({ inputs, units }, depth) => {
      const start = WEIGHTS.value + weightCount(LAYERS.slice(0, depth)) * weights.BYTES_PER_ELEMENT;
      const [source, target] = [unitsAt(depth), unitsAt(depth + 1)];
      const leak = depth < LAYERS.length - 1 ? LEAK : 1;
      return (): void => dense(start, source, inputs, target, units, leak);
    });
    this.#activation = activation;
    this.#batch = BATCH.value;
    this.#inputs = new Float32Array(memory.buffer, unitsAt(0));
    this.#outputs = new Float32Array(memory.buffer, unitsAt(LAYERS.length));
    this.bytes = new Uint8Array(this.#batch * BLOCK_BYTES);
    this.#view = new DataView(this.bytes.buffer);
  }

  run(seed: number, firstCounter: number): void {
    const batch = this.#batch;
    for (let block = 0; block < batch; block++) {
      this.#inputs[block] = seed;
      this.#inputs[batch + block] = firstCounter + block;
    }
    for (const layer of this.#layers) layer();
    for (let unit = 0; unit < OUTPUTS; unit++) {
      for (let block = 0; block < batch; block++) {
        const value = this.#activation(this.#outputs[unit * batch + block]);
        // Storing truncates, so adding a half rounds. A sum that overflowed is NaN here, and is stored as 0.
        this.#view.setUint16(block * BLOCK_BYTES + 2 * unit, value + 0.5);
      }
    }
  }
}

/** One stream for each of the paper's 16-bit seeds. Only the benchmark's control changes `activation`. */
export function paperStreams(weights: Float32Array, activation: typeof modulo = modulo): (seed: number) => Keystream {
  let runner: BatchRunner | undefined;
  return (seed) => (offset, target) => {
    runner ??= new BatchRunner(weights, activation);
    const { bytes } = runner;
    const start = Number(offset % PERIOD_BYTES);
    for (let done = 0; done < target.length; ) {
      const skipped = (start + done) % bytes.length;
      const block = (start + done - skipped) / BLOCK_BYTES;
      runner.run((seed + Math.floor(block / COUNTERS)) % SEEDS, block % COUNTERS);
      const end = Math.min(bytes.length, skipped + target.length - done);
      target.set(end - skipped < bytes.length ? bytes.subarray(skipped, end) : bytes, done);
      done += end - skipped;
    }
  };
}

export const paperGan: Architecture<Float32Array> = {
  WeightArray: Float32Array,
  shapes: `[${WIDTHS.join(', ')}]`,
  weightCount: (shape): number | undefined => (String(shape) === String(WIDTHS) ? weightCount(LAYERS) : undefined),
  isSlow: true,
  network(weights): Network {
    const streamOf = paperStreams(weights);
    return (key) => streamOf(key[0] | (key[1] << 8));
  },
};
