// Runs any recipe: progress, checkpoints and resuming, and then the model folder.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs-core';
import { checkInteger } from '../core/arguments.ts';
import { invalidArgument, NeurandError } from '../core/error.ts';
import { useBackend } from '../tensor/backend.ts';
import { Checkpoint } from './checkpoint.ts';
import { meanOverSteps } from './log.ts';
import { commandFor, type RunOptions, toRecipeOptions } from './options.ts';
import { CHECKPOINT_FILE, refuseUnfitFolder, writeModel } from './output-folder.ts';
import type { Metrics } from './recipe.ts';
import { RECIPES } from './registry.ts';

export interface TrainOptions extends RunOptions {
  /** The model folder to write. Its last part names the model. */
  out: string;
  /** Called at each checkpoint, with the means since the one before. */
  onProgress?(step: number, steps: number, metrics: Metrics): void;
}

/** Two runs easily share a folder, since the default is named for the recipe alone. The later to write gives way. */
function refuseRival(out: string, checkpoint: Checkpoint): void {
  if (checkpoint.isDisturbed) {
    const reason = `another process changed ${join(out, CHECKPOINT_FILE)}; give each run a folder of its own`;
    throw new NeurandError('UNAVAILABLE', reason);
  }
  refuseUnfitFolder(out);
}

export async function train(options: TrainOptions): Promise<void> {
  const { out, variant, onProgress } = options;
  const recipe = await RECIPES.get(options.recipe)?.();
  if (!recipe) throw invalidArgument('recipe', `one of: ${[...RECIPES.keys()].join(', ')}`, options.recipe);
  refuseUnfitFolder(out);
  const recipeOptions = toRecipeOptions(recipe, options);
  const steps = options.steps ?? recipe.steps;
  checkInteger('steps', steps, 0, Number.MAX_SAFE_INTEGER);
  const backend = await useBackend(options.backend ?? recipe.backend);
  const trainer = recipe.start(recipeOptions);
  try {
    const { from } = recipeOptions;
    const origin = { recipe: options.recipe, ...(variant && { variant }), ...(from && { from: from.info }) };
    const settings = { ...origin, backend, ...trainer.settings };
    // Before the checkpoint is restored, so that a resumed run shows the same start.
    const untrained = trainer.network();
    const checkpoint = new Checkpoint(join(out, CHECKPOINT_FILE), settings, trainer.state);
    let { step, log } = checkpoint.restore();
    if (step > steps) throw invalidArgument('steps', `at least ${step}, where the checkpoint in ${out} stands`, steps);
    mkdirSync(out, { recursive: true });

    while (step < steps) {
      const last = Math.min(step + recipe.checkpointSteps, steps);
      const metrics = meanOverSteps(trainer, step + 1, last);
      step = last;
      log.push({ step, ...metrics });
      refuseRival(out, checkpoint);
      checkpoint.save({ step, log });
      onProgress?.(step, steps, metrics);
    }

    refuseRival(out, checkpoint);
    writeModel(out, {
      command: commandFor({ ...options, steps, backend }),
      settings: { ...settings, steps },
      log,
      metricNotes: recipe.metricNotes,
      untrained,
      trained: trainer.network(),
    });
    checkpoint.remove();
  } finally {
    tf.dispose(trainer.state);
  }
}
