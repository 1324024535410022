// Runs any recipe: progress, checkpoints, resuming, the log, the training page and the model folder.
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import * as tf from '@tensorflow/tfjs-core';
import { invalidArgument } from '../../sdk/error.ts';
import { blankCard, writeCard } from '../generator/card.ts';
import { shippedModelNames } from '../generator/model.ts';
import {
  MANIFEST_FILE,
  modelFiles,
  type TrainedNetwork,
  toModelName,
  toNetwork,
  weightsHash,
} from '../generator/model-folder.ts';
import { createSeededReader } from '../generator/readers.ts';
import { BITMAP_BYTES, renderTrainingPage } from '../pages/training.ts';
import { useBackend } from '../tensor/backend.ts';
import { writeAtomically } from '../write-atomically.ts';
import { restoreCheckpoint, saveCheckpoint } from './checkpoint.ts';
import { meanOverSteps, toCsv } from './log.ts';
import { commandFor, type RunOptions, toRecipeOptions } from './options.ts';
import type { Metrics } from './recipe.ts';
import { RECIPES } from './registry.ts';

const CHECKPOINT_FILE = 'checkpoint.json';
const LOG_FILE = 'training-log.csv';
const PAGE_FILE = 'training.html';

export interface TrainOptions extends RunOptions {
  /** The model folder to write. Its last part names the model. */
  out: string;
  /** Called at each checkpoint, with the means since the one before. */
  onProgress?(step: number, steps: number, metrics: Metrics): void;
}

function nameOfNewModel(out: string): string {
  if (existsSync(join(out, MANIFEST_FILE))) throw invalidArgument('out', 'a folder that holds no model yet', out);
  const name = toModelName(basename(resolve(out)));
  if (shippedModelNames().includes(name)) throw invalidArgument('out', 'named unlike a shipped model', out);
  return name;
}

function sampleOf(trained: TrainedNetwork): Uint8Array {
  const reader = createSeededReader(toNetwork(trained), { seed: Buffer.from('0'), offset: 0n });
  return reader.randomBytes(BITMAP_BYTES);
}

export async function train(options: TrainOptions): Promise<void> {
  const { out, variant, onProgress } = options;
  const recipe = await RECIPES.get(options.recipe)?.();
  if (!recipe) throw invalidArgument('recipe', `one of: ${[...RECIPES.keys()].join(', ')}`, options.recipe);
  const name = nameOfNewModel(out);
  const recipeOptions = toRecipeOptions(recipe, options);
  const steps = options.steps ?? recipe.steps;
  const backend = await useBackend(options.backend);
  const trainer = recipe.start(recipeOptions);
  try {
    const { from } = recipeOptions;
    const origin = { recipe: options.recipe, ...(variant && { variant }), ...(from && { from: from.info }) };
    const settings = { ...origin, backend, ...trainer.settings };
    const run = JSON.stringify(settings);
    // Before the checkpoint is restored, so that a resumed run shows the same start.
    const before = sampleOf(trainer.network());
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

    const trained = trainer.network();
    writeCard(out, { ...blankCard(weightsHash(trained.weights)), command: commandFor({ ...options, steps, backend }) });
    const record = { ...settings, steps };
    const { metricNotes } = recipe;
    const files = {
      [LOG_FILE]: toCsv(log),
      [PAGE_FILE]: renderTrainingPage({ name, settings: record, log, before, after: sampleOf(trained), metricNotes }),
      ...modelFiles(name, trained, record),
    };
    for (const [file, contents] of Object.entries(files)) writeAtomically(join(out, file), contents);
    rmSync(checkpointPath, { force: true });
  } finally {
    tf.dispose(trainer.state);
  }
}
