import type * as tf from '@tensorflow/tfjs-core';
import type { Model } from '../generator/model.ts';
import type { TrainedNetwork } from '../generator/model-folder.ts';
import type { BackendName } from '../tensor/backend.ts';

/** Figures that describe a step, by name. */
export type Metrics = Record<string, number>;

/** One training run. Given the same settings and state, each step does the same. */
export interface Trainer {
  /** Everything that shapes the result, for the model's record. */
  readonly settings: object;
  /** Everything that a checkpoint must hold. */
  readonly state: tf.Variable[];
  /** The first is step 1. The log holds each metric's mean over the steps that report it. */
  step(step: number): Metrics;
  network(): TrainedNetwork;
}

/** The runner refuses each option that the recipe does not declare. */
export interface RecipeOptions {
  seed: string;
  layers?: number;
  /** One of the recipe's `variants`. */
  variant?: string;
  /** The model whose weights to start from. It has the architecture that the recipe `continues`. */
  from?: Model;
}

export interface Recipe {
  steps: number;
  /** Steps between checkpoints: a few seconds of work. */
  checkpointSteps: number;
  /** Set where wasm is the faster, since the recipe's operations are too small to repay a native call. */
  backend?: BackendName;
  takesLayers?: boolean;
  /** Controls and ablations, by name. */
  variants?: string[];
  /** The architecture whose models it can go on training. */
  continues?: string;
  /** A sentence for each chart of the training page, by the metric's name up to any colon or trailing digits. */
  metricNotes?: Record<string, string>;
  start(options: RecipeOptions): Trainer;
}
