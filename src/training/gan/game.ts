// The predictive game: the predictor descends its error, and the generator climbs the same error.
import * as tf from '@tensorflow/tfjs-core';
import { checkInteger } from '../../../sdk/arguments.ts';
import { LAYER_WEIGHTS, MAX_LAYERS, UNITS } from '../../generator/architectures/coupling.ts';
import type { TrainedNetwork } from '../../generator/model-folder.ts';
import { Parameter } from '../adam.ts';
import type { Metrics, Recipe, RecipeOptions, Trainer } from '../recipe.ts';
import { trainingNoise } from '../training-noise.ts';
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
  readonly #generator: Parameter;
  readonly #predictor: Predictor;

  constructor(settings: GanSettings) {
    const { seed, layers } = settings;
    this.settings = settings;
    // Weights start in {-1, 0, 1}, where the network is easy to predict at any depth.
    const initial = Array.from(trainingNoise(seed, 'generator', layers * LAYER_WEIGHTS), (value) => value / 2 ** 15);
    this.#generator = new Parameter(initial, [layers, UNITS, UNITS]);
    this.#predictor = new Predictor((label, count) => trainingNoise(seed, label, count));
  }

  get state(): tf.Variable[] {
    return [this.#generator, ...this.#predictor.parameters].flatMap((parameter) => parameter.state);
  }

  network(): TrainedNetwork {
    const weights = Int16Array.from(tf.tidy(() => quantize(this.#generator.value).dataSync()));
    return { architecture: 'coupling', shape: this.#generator.value.shape, weights };
  }

  /** Plays one fresh batch, and returns the predictor's edge on it after 1, 2, ... layers. */
  step(step: number): Metrics {
    const { generatorRate, predictorRate } = this.settings;
    const predictor = this.#predictor.parameters;
    return tf.tidy(() => {
      const edges: Metrics = {};
      const { grads } = tf.variableGrads(
        () => {
          const errors = this.#predictor.errors(this.#runFromEveryLayer(step));
          for (const [depth, error] of errors.dataSync().entries()) edges[`edge${depth + 1}`] = 1 - error;
          return tf.sum(errors);
        },
        [this.#generator, ...predictor].map(({ value }) => value),
      );
      for (const parameter of predictor) parameter.descend(grads[parameter.value.name], predictorRate, step);
      this.#generator.descend(grads[this.#generator.value.name], -generatorRate, step);
      return edges;
    });
  }

  /** A run starts at each layer and wraps around, so the last layers are attacked as hard as the first. */
  #runFromEveryLayer(step: number): tf.Tensor[] {
    const { seed, layers, windows, runLayers: length } = this.settings;
    const noise = (count: number): Int16Array => trainingNoise(seed, `step ${step}`, count);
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
  start({ seed, layers = DEFAULTS.layers }: RecipeOptions): Trainer {
    checkInteger('layers', layers, 1, MAX_LAYERS);
    return new Game({ seed, ...DEFAULTS, layers });
  },
};
