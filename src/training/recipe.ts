import type * as tf from '@tensorflow/tfjs-core';
import type { TrainedNetwork } from '../generator/model-folder.ts';

/** Figures that describe a step, by name. */
export type Metrics = Record<string, number>;

/** One training run. Given the same settings and state, each step does the same. */
export interface Trainer {
  /** Everything that shapes the result, for the model's record. */
  readonly settings: object;
  /** Everything that a checkpoint must hold. */
  readonly state: tf.Variable[];
  /** The first is step 1. */
  step(step: number): Metrics;
  network(): TrainedNetwork;
}

export interface RecipeOptions {
  seed: string;
  layers?: number;
}

export interface Recipe {
  steps: number;
  /** Steps between checkpoints: a few seconds of work. */
  checkpointSteps: number;
  start(options: RecipeOptions): Trainer;
}
