// gan-v1's recipe and its controls, each a model for every seed.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs-core';
import { loadModel, type Model, toModel } from '../../src/generator/model.ts';
import { MANIFEST_FILE, weightsHash } from '../../src/generator/model-folder.ts';
import { useBackend } from '../../src/tensor/backend.ts';
import { quantize } from '../../src/training/gan/generator.ts';
import { type TrainOptions, train } from '../../src/training/train.ts';
import { trainingNoise } from '../../src/training/training-noise.ts';

/** `folder` keeps the models that take training. */
type Control = (seed: string, folder: string) => Promise<Model>;

const shipped: Model = loadModel('gan-v1');

function trainedWith(name: string, options: Partial<TrainOptions>): Control {
  return async (seed, folder) => {
    const out = join(folder, `${name}-${seed}`);
    if (!existsSync(join(out, MANIFEST_FILE))) await train({ recipe: 'gan', backend: 'wasm', seed, out, ...options });
    return loadModel(out);
  };
}

function withWeights(weights: Int16Array): Model {
  return toModel({ ...shipped, weights, manifest: { ...shipped.manifest, weightsSha256: weightsHash(weights) } });
}

/** Uniform, with gan-v1's root mean square and the parities that the recipe forces. */
async function sameSize(seed: string): Promise<Model> {
  await useBackend('wasm');
  const { weights, manifest } = shipped;
  const scale = (Math.hypot(...weights) * Math.sqrt(3 / weights.length)) / 2 ** 15;
  const latent = Array.from(trainingNoise(seed, 'same size', weights.length), (value) => value * scale);
  return withWeights(Int16Array.from(tf.tidy(() => quantize(tf.tensor(latent, manifest.shape)).dataSync())));
}

export const CONTROLS: Record<string, Control> = {
  trained: async (seed, folder) => (seed === '0' ? shipped : trainedWith('trained', {})(seed, folder)),
  untrained: trainedWith('untrained', { steps: 0 }),
  'shuffled-labels': trainedWith('shuffled-labels', { variant: 'shuffled-labels' }),
  'same-size': sameSize,
  'all-16-bits': async (seed) => withWeights(trainingNoise(seed, 'all 16 bits', shipped.weights.length)),
};
