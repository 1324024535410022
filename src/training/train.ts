// Runs any recipe: progress, checkpoints, resuming, the log and the model folder.
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import * as tf from '@tensorflow/tfjs-core';
import { toSeedBytes } from '../../sdk/arguments.ts';
import { invalidArgument } from '../../sdk/error.ts';
import { shippedModelNames } from '../generator/model.ts';
import { MANIFEST_FILE, modelFiles, toModelName } from '../generator/model-folder.ts';
import { type BackendName, useBackend } from '../tensor/backend.ts';
import { writeAtomically } from '../write-atomically.ts';
import { restoreCheckpoint, saveCheckpoint } from './checkpoint.ts';
import type { Metrics, RecipeOptions, Trainer } from './recipe.ts';
import { RECIPES } from './registry.ts';

const CHECKPOINT_FILE = 'checkpoint.json';
const LOG_FILE = 'training-log.csv';

export interface TrainOptions extends RecipeOptions {
  recipe: string;
  /** The model folder to write. Its last part names the model. */
  out: string;
  steps?: number;
  backend?: BackendName;
  /** Called at each checkpoint, with the means since the one before. */
  onProgress?(step: number, steps: number, metrics: Metrics): void;
}

function meanOverSteps(trainer: Trainer, first: number, last: number): Metrics {
  const means: Metrics = {};
  for (let step = first; step <= last; step++) {
    for (const [name, value] of Object.entries(trainer.step(step))) {
      means[name] = (means[name] ?? 0) + value / (last - first + 1);
    }
  }
  return means;
}

function toCsv(log: Metrics[]): string {
  const rows = log.map((row) => Object.values(row).map((value) => Number(value.toFixed(4))));
  return [Object.keys(log[0] ?? { step: 0 }), ...rows].map((cells) => `${cells.join(',')}\n`).join('');
}

export async function train(options: TrainOptions): Promise<void> {
  const { out, onProgress } = options;
  const recipe = await RECIPES.get(options.recipe)?.();
  if (!recipe) throw invalidArgument('recipe', `one of: ${[...RECIPES.keys()].join(', ')}`, options.recipe);
  if (existsSync(join(out, MANIFEST_FILE))) throw invalidArgument('out', 'a folder that holds no model yet', out);
  const name = toModelName(basename(resolve(out)));
  if (shippedModelNames().includes(name)) throw invalidArgument('out', 'named unlike a shipped model', out);
  toSeedBytes('seed', options.seed);
  const steps = options.steps ?? recipe.steps;
  const backend = await useBackend(options.backend);
  const trainer = recipe.start(options);
  try {
    const settings = { recipe: options.recipe, backend, ...trainer.settings };
    const run = JSON.stringify(settings);
    const checkpointPath = join(out, CHECKPOINT_FILE);
    let { step, log } = restoreCheckpoint(checkpointPath, run, trainer.state);
    if (step > steps) throw invalidArgument('steps', `at least ${step}, where ${checkpointPath} stands`, steps);
    mkdirSync(out, { recursive: true });

    while (step < steps) {
      const last = Math.min(step + recipe.checkpointSteps, steps);
      const metrics = meanOverSteps(trainer, step + 1, last);
      step = last;
      log.push({ step, ...metrics });
      saveCheckpoint(checkpointPath, run, trainer.state, { step, log });
      onProgress?.(step, steps, metrics);
    }

    const files = {
      [LOG_FILE]: toCsv(log),
      ...modelFiles(name, trainer.network(), { ...settings, steps }),
    };
    for (const [file, contents] of Object.entries(files)) writeAtomically(join(out, file), contents);
    rmSync(checkpointPath, { force: true });
  } finally {
    tf.dispose(trainer.state);
  }
}
