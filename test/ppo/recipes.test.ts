import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadModel } from '../../src/generator/model.ts';
import { train } from '../../src/training/train.ts';
import { projectRoot, scratchFolder } from '../support/cli.ts';

const logOf = (folder) => readFileSync(join(folder, 'training-log.csv'), 'utf8');

async function trained(options) {
  const out = options.out ?? scratchFolder();
  await train({ seed: '0', backend: 'wasm', ...options, out });
  return loadModel(out);
}

test("the recipe, stopped and resumed, gives ppo-v1's first steps", async () => {
  const options = { recipe: 'ppo', steps: 40, out: scratchFolder() };
  const stop = () => {
    throw new Error('stopped');
  };
  await expect(trained({ ...options, onProgress: stop })).rejects.toThrow('stopped');
  const reported = [];
  await trained({ ...options, onProgress: (step) => reported.push(step) });
  expect(reported).toEqual([40]);
  expect(logOf(join(projectRoot, 'models/ppo-v1'))).toContain(logOf(options.out));
});

test('training goes on from a model, in its shape', async () => {
  const baseline = await trained({ recipe: 'ppo-paper', variant: 'lstm-only', steps: 1 });
  expect(baseline.manifest.shape).toEqual([16, 8, 0]);
  const continued = await trained({ recipe: 'ppo', from: baseline.folder, steps: 0 });
  expect(continued.weights).toEqual(baseline.weights);
  await expect(trained({ recipe: 'ppo-paper', variant: 'lstm-only', from: 'ppo-v1' })).rejects.toThrow(
    'without the image',
  );
});
