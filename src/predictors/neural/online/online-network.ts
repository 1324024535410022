// Our own neural predictor: a small network that learns from every sample just after guessing it. As in
// cascade-correlation it grows, pausing now and then to search for inputs that would help. It knows of no generator.

import { setImmediate as nextTurn } from 'node:timers/promises';
import { loadKernel } from '../../../kernels/load.ts';
import { sum } from '../../../math/numbers.ts';
import type { Symbols } from '../../../sources/samples.ts';
import { type Guesses, type Part, type Predictor, type PredictorSettings, topBits } from '../../predictor.ts';
import { classesOf } from '../classes.ts';
import { seededUniforms } from '../seeded.ts';
import { type FoundDifference, findDifferences, termsOf } from './differences.ts';
import { findEchoes } from './echoes.ts';
import type { OnlineKernel } from './kernel.ts';

const INITIAL_WEIGHT = 0.03;
const NEW_ECHOES_PER_SEARCH = 2;
const SHORTEST_SEARCH = 4096;
const SAMPLES_BETWEEN_YIELDS = 1 << 15;

export class OnlineNetwork implements Predictor {
  readonly #settings: PredictorSettings;
  readonly #part: Part;
  readonly #classes: number;
  readonly #kernel: OnlineKernel = loadKernel<OnlineKernel>('online');
  /** Both by the kernel's slot. */
  readonly #echoes: number[] = [];
  readonly #differences: FoundDifference[] = [];
  #echoesFound = 0;

  constructor(settings: PredictorSettings) {
    this.#settings = settings;
    this.#part = topBits(settings.shape, 8);
    this.#classes = classesOf(settings.shape, this.#part);
    const { memory, randomWeights, randomWeightCount } = this.#kernel;
    const uniforms = seededUniforms(settings.seed)(randomWeightCount.value);
    new Float32Array(memory.buffer, randomWeights.value).set(uniforms.map((value) => (2 * value - 1) * INITIAL_WEIGHT));
    this.#kernel.configure(this.#classes, this.#part.bits);
  }

  /** A step is one search for inputs. They come at the end, at half-way, at a quarter of the way, and so on. */
  async learn(samples: Symbols): Promise<void> {
    const symbols = this.#load(samples);
    const searches = Math.min(this.#settings.steps, 1 + Math.floor(Math.log2(samples.length / SHORTEST_SEARCH)));
    const report = (position: number): void => this.#settings.onProgress?.(position / samples.length);
    let position = 0;
    for (let left = searches - 1; left >= 0; left--) {
      const end = samples.length >>> left;
      await this.#run(position, end, report);
      this.#growEchoes(symbols.subarray(0, end));
      this.#growDifferences(symbols.subarray(0, end));
      position = end;
    }
    await this.#run(position, samples.length, report);
  }

  async guess(samples: Symbols, start: number): Promise<Guesses> {
    this.#load(samples);
    await this.#run(start, samples.length);
    const guesses = new Uint8Array(this.#kernel.memory.buffer, this.#kernel.guesses.value, samples.length);
    return { part: this.#part, values: new Int16Array(guesses.subarray(start)) };
  }

  weakness(): string {
    const reachOf = ({ lags }: FoundDifference): number => sum(lags);
    const [best] = this.#differences.toSorted((a, b) => b.gain - a.gain || reachOf(a) - reachOf(b));
    const clauses = [
      best && `differencing at lag ${best.lags.join(', then ')} leaves the samples less spread than they were`,
      this.#echoes.length > 0 && `samples echo those ${this.#echoes.toSorted((a, b) => a - b).join(', ')} before them`,
    ].filter(Boolean);
    return clauses.length > 0
      ? `Samples follow from earlier ones: ${clauses.join('; ')}.`
      : 'Samples depend on the few before them, or on their place in a word.';
  }

  /** The result is a view of the kernel's memory, good until the next call. */
  #load(samples: Symbols): Uint8Array {
    this.#kernel.reserve(samples.length);
    const symbols = new Uint8Array(this.#kernel.memory.buffer, this.#kernel.symbols.value, samples.length);
    const { shift } = this.#part;
    symbols.set(shift === 0 ? samples : samples.map((sample) => sample >>> shift));
    this.#kernel.pack(samples.length, this.#part.bits);
    return symbols;
  }

  async #run(start: number, end: number, report?: (position: number) => void): Promise<void> {
    for (let position = start; position < end; ) {
      const next = Math.min(end, position + SAMPLES_BETWEEN_YIELDS);
      this.#kernel.run(position, next);
      position = next;
      report?.(position);
      await nextTurn();
    }
  }

  /** When the slots are full, the oldest gives way. */
  #growEchoes(symbols: Uint8Array): void {
    const found = findEchoes(this.#kernel, symbols).filter((lag) => !this.#echoes.includes(lag));
    for (const lag of found.slice(0, NEW_ECHOES_PER_SEARCH)) {
      const slot = this.#echoesFound++ % this.#kernel.ECHOES.value;
      this.#echoes[slot] = lag;
      this.#kernel.setEcho(slot, lag);
    }
  }

  /** When the slots are full, the weakest gives way to a stronger. */
  #growDifferences(symbols: Uint8Array): void {
    const [differences, kernel, classes] = [this.#differences, this.#kernel, this.#classes];
    const candidates = findDifferences(symbols, classes, this.#echoes, kernel.REACH.value);
    for (const found of candidates.sort((a, b) => b.gain - a.gain)) {
      if (differences.some(({ lags }) => `${lags}` === `${found.lags}`)) continue;
      const gains = differences.map(({ gain }) => gain);
      const slot = gains.length < kernel.DIFFERENCES.value ? gains.length : gains.indexOf(Math.min(...gains));
      if (found.gain <= (gains[slot] ?? 0)) return;
      differences[slot] = found;
      kernel.clearDifference(slot);
      // The cue is the value that would make the difference zero, so the signs change.
      for (const [lag, coefficient] of termsOf(found.lags)) {
        kernel.addTerm(slot, lag, (classes - (coefficient % classes)) % classes);
      }
    }
  }
}
