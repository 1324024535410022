// Sets up the network of kernels/assembly/distinguisher.ts on the waves that the search found strongest.
import { loadKernel } from '../kernels/load.ts';
import { range } from '../math/numbers.ts';
import { NIBBLE_VALUES } from '../predictors/differences/probes.ts';
import { LANES } from '../predictors/differences/search.ts';
import { type Candidate, CHANCE_POWER } from './candidate.ts';
import { BATCH_BYTES, type RandomBytes } from './pairs.ts';

type Kernel = Record<
  'WAVE_COUNT' | 'HIDDEN' | 'BLOCKS' | 'PLACES' | 'WAVES' | 'SKIP_WEIGHTS' | 'HIDDEN_WEIGHTS',
  WebAssembly.Global
> & { betAndLearn(rate: number): number };

/** Each step of learning adds noise, so a faint edge is kept only by a rate in proportion to it. */
const RATE_PER_EDGE = 0.02;
const HIGHEST_RATE = 0.004;

export class Classifier {
  /** For `readPairs` to fill. */
  readonly batch: Uint8Array;
  readonly #kernel: Kernel;
  readonly #standIns: Uint8Array;
  readonly #random: RandomBytes;
  readonly #rate: number;

  constructor({ findings, edge }: Pick<Candidate, 'findings' | 'edge'>, random: RandomBytes) {
    const kernel = loadKernel<Kernel>('distinguisher');
    const { buffer } = kernel.memory;
    const inputs = findings.slice(0, kernel.WAVE_COUNT.value);
    for (const [slot, { probe, byte }] of inputs.entries()) {
      const { table, shift, cosineSquare, sineSquare } = probe.wave;
      const wave = range(256)
        .map((value) => (value >> shift) & 15)
        .flatMap((at) => [table[at] / Math.sqrt(cosineSquare), table[NIBBLE_VALUES + at] / Math.sqrt(sineSquare)]);
      new Float32Array(buffer, kernel.WAVES.value).set(wave, slot * wave.length);
      new Uint8Array(buffer, kernel.PLACES.value)[slot] = byte + (probe.isXor ? LANES : 0);
    }
    const inputCount = 2 * kernel.WAVE_COUNT.value;
    const hidden = Array.from(random(inputCount * kernel.HIDDEN.value), (byte) => (byte - 127.5) / 16 / inputCount);
    new Float32Array(buffer, kernel.HIDDEN_WEIGHTS.value).set(hidden);
    this.#rate = Math.min(HIGHEST_RATE, RATE_PER_EDGE * edge);
    // It starts from the search's own estimates, less the part of each that chance could explain.
    const skip = inputs.flatMap(({ probe: { wave }, cosine, sine, power }) => {
      const trust = Math.max(0, 1 - CHANCE_POWER / power);
      return [cosine * Math.sqrt(wave.cosineSquare), sine * Math.sqrt(wave.sineSquare)].map((lean) => trust * lean);
    });
    new Float32Array(buffer, kernel.SKIP_WEIGHTS.value).set(skip);
    this.batch = new Uint8Array(buffer, kernel.BLOCKS.value, 2 * BATCH_BYTES);
    this.#standIns = new Uint8Array(buffer, kernel.BLOCKS.value + 2 * BATCH_BYTES, BATCH_BYTES);
    this.#kernel = kernel;
    this.#random = random;
  }

  /** Log2 of the wealth won on the batch. */
  betAndLearn(): number {
    this.#standIns.set(this.#random(BATCH_BYTES));
    return this.#kernel.betAndLearn(this.#rate);
  }
}
