// The predictive game: the predictor descends its error, and the generator climbs the same error.
import * as tf from '@tensorflow/tfjs-core';
import { checkInteger } from '../../core/arguments.ts';
import { invalidArgument } from '../../core/error.ts';
import { LAYER_WEIGHTS, MAX_LAYERS, UNITS } from '../../generator/architectures/coupling.ts';
import type { Model } from '../../generator/model.ts';
import type { TrainedNetwork } from '../../generator/model-folder.ts';
import { minimize, Parameter } from '../adam.ts';
import type { Metrics, Recipe, RecipeOptions, Trainer } from '../recipe.ts';
import { type Noise, noiseOfRun, uniformWeights } from '../training-noise.ts';
import { quantize, runLayers } from './generator.ts';
import { Predictor } from './predictor.ts';
import { drawWindows } from './windows.ts';

interface GanSettings {
  seed: string;
  layers: number;
  /** Once the full depth beats the predictor its gradient is noise, so the game is played on runs up to this long. */
  runLayers: number;
  /** Windows in a batch, for each run. */
  windows: number;
  /** In integer weights a step. */
  generatorRate: number;
  predictorRate: number;
  /** A control: the predictor is scored on another window's hidden step, so it can learn only how steps are spread. */
  shuffledLabels?: true;
}

const DEFAULTS: Omit<GanSettings, 'seed'> = {
  layers: 6,
  runLayers: 4,
  windows: 20,
  generatorRate: 96,
  predictorRate: 0.003,
};

class Game implements Trainer {
  readonly settings: GanSettings;
  readonly #noise: Noise;
  readonly #generator: Parameter;
  readonly #predictor: Predictor;

  constructor(settings: GanSettings, parent?: Model) {
    const { seed, layers, generatorRate, predictorRate } = settings;
    this.settings = settings;
    this.#noise = noiseOfRun(seed, parent);
    // New weights start in {-1, 0, 1}, where the network is easy to predict at any depth.
    const initial = parent?.weights ?? uniformWeights(this.#noise('generator', layers * LAYER_WEIGHTS), 1);
    this.#generator = new Parameter(initial, [layers, UNITS, UNITS], -generatorRate);
    this.#predictor = new Predictor(this.#noise, predictorRate);
  }

  get #parameters(): Parameter[] {
    return [this.#generator, ...this.#predictor.parameters];
  }

  get state(): tf.Variable[] {
    return this.#parameters.flatMap((parameter) => parameter.state);
  }

  network(): TrainedNetwork {
    const weights = Int16Array.from(tf.tidy(() => quantize(this.#generator.value).dataSync()));
    return { architecture: 'coupling', shape: this.#generator.value.shape, weights };
  }

  /** Plays one fresh batch, and returns the predictor's edge on it after 1, 2, ... layers. */
  step(step: number): Metrics {
    const { shuffledLabels } = this.settings;
    const shuffleNoise = shuffledLabels && ((count: number): Int16Array => this.#noise(`shuffle ${step}`, count));
    const edges: Metrics = {};
    minimize(this.#parameters, step, () => {
      const errors = this.#predictor.errors(this.#runFromEveryLayer(step), shuffleNoise);
      for (const [depth, error] of errors.dataSync().entries()) edges[`edge${depth + 1}`] = 1 - error;
      return tf.sum(errors);
    });
    return edges;
  }

  /** A run starts at each layer and wraps around, so the last layers are attacked as hard as the first. */
  #runFromEveryLayer(step: number): tf.Tensor[] {
    const { layers, windows, runLayers: length } = this.settings;
    const noise = (count: number): Int16Array => this.#noise(`step ${step}`, count);
    const { counters, biases } = drawWindows(noise, { runs: layers, layers: length, windows });
    const weights = quantize(this.#generator.value);
    const repeated = tf.concat(Array(length).fill(weights));
    return runLayers(
      counters,
      biases.map((_, depth) => tf.slice(repeated, depth, layers)),
      biases,
    );
  }
}

export const gan: Recipe = {
  steps: 4000,
  checkpointSteps: 100,
  backend: 'wasm',
  takesLayers: true,
  variants: ['shuffled-labels'],
  continues: 'coupling',
  metricNotes: {
    edge: "The predictor's gain on a blind guess after that many layers: 1 is perfect, and 0 or less is none.",
  },
  start({ seed, variant, from, layers = from?.manifest.shape[0] ?? DEFAULTS.layers }: RecipeOptions): Trainer {
    checkInteger('layers', layers, 1, MAX_LAYERS);
    if (from && layers !== from.manifest.shape[0]) {
      throw invalidArgument('layers', `${from.manifest.shape[0]}, as in ${from.info.name}`, layers);
    }
    return new Game({ seed, ...DEFAULTS, layers, ...(variant && { shuffledLabels: true }) }, from);
  },
};
