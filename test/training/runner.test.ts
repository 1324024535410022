import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs-core';
import { afterEach, expect, test } from 'vitest';
import { readCard } from '../../src/generator/card.ts';
import { checkKnownAnswers } from '../../src/generator/known-answers.ts';
import { loadModel } from '../../src/generator/model.ts';
import { gan } from '../../src/training/gan/game.ts';
import { commandFor } from '../../src/training/options.ts';
import { RECIPES } from '../../src/training/registry.ts';
import { train } from '../../src/training/train.ts';
import { run, scratchFolder } from '../support/cli.ts';

async function trained(options) {
  const out = options.out ?? join(scratchFolder(), 'model');
  await train({ recipe: 'gan', seed: '0', backend: 'wasm', out, ...options });
  return loadModel(out);
}

const logOf = ({ folder }) => readFileSync(join(folder, 'training-log.csv'), 'utf8');

function addToyRecipe(step, extras = {}) {
  const start = () => {
    const values = tf.variable(tf.linspace(0, 1, 200_000));
    const network = () => ({
      architecture: 'coupling',
      shape: [1, 4, 4],
      weights: new Int16Array(values.dataSync().slice(-8).buffer),
    });
    return { settings: {}, state: [values], step: (number) => step(number, values), network };
  };
  RECIPES.set('toy', async () => ({ steps: 6, checkpointSteps: 2, start, ...extras }));
}
afterEach(() => RECIPES.delete('toy'));

test('--from starts at its parent, records it, and moves on', async () => {
  const parent = loadModel('gan-v1');
  expect((await trained({ from: 'gan-v1', steps: 0 })).weights).toEqual(parent.weights);
  const child = await trained({ from: 'gan-v1', steps: 2 });
  expect(child.weights).not.toEqual(parent.weights);
  expect(child.manifest.training).toMatchObject({ from: parent.info, seed: '0', steps: 2 });
  const card = readCard(child);
  expect(card.command).toBe('neurand train gan --from gan-v1 --seed 0 --steps 2 --backend wasm');
  expect(card.audit).toBeUndefined();
  expect(() => checkKnownAnswers(child)).not.toThrow();
});

test("--from meets a fresh adversary, even under its parent's seed", async () => {
  const parent = await trained({ steps: 0, layers: 2 });
  const [original, continued] = [{ layers: 2 }, { from: parent }].map((options) =>
    gan.start({ seed: '0', ...options }),
  );
  expect(continued.network()).toEqual(original.network());
  expect(continued.step(1)).not.toEqual(original.step(1));
});

test.each([
  [{ recipe: 'toy', layers: 3 }, /layers must be left out, since the recipe toy/],
  [{ recipe: 'toy', variant: 'x' }, /variant must be left out/],
  [{ recipe: 'toy', from: 'gan-v1' }, /from must be left out/],
  [{ variant: 'x' }, /variant must be one of: shuffled-labels/],
  [{ from: 'gan-v1', layers: 4 }, /layers must be 6, as in gan-v1/],
  [{ from: 'gan-v9' }, /neither a folder nor/],
])('%j is refused before anything is written', async (options, pattern) => {
  addToyRecipe(() => ({}));
  const out = join(scratchFolder(), 'model');
  await expect(trained({ ...options, out })).rejects.toThrow(pattern);
  expect(existsSync(out)).toBe(false);
});

test('a parent of another architecture is refused', async () => {
  addToyRecipe(() => ({}), { continues: 'ppo-agent' });
  await expect(trained({ recipe: 'toy', from: 'gan-v1' })).rejects.toThrow(/architecture ppo-agent, got "coupling"/);
});

test('a run that diverges stops, and resumes bit for bit from its last sound checkpoint', async () => {
  let divergesAt = 4;
  addToyRecipe((step, values) => {
    tf.tidy(() => void values.assign(tf.sin(tf.add(values, step))));
    return { loss: step === divergesAt ? Number.NaN : step, ...(step === 4 && { rare: 7 }) };
  });
  const out = join(scratchFolder(), 'model');
  await expect(trained({ recipe: 'toy', out })).rejects.toThrow('loss is NaN at step 4');
  divergesAt = 0;
  const steps = [];
  const resumed = await trained({ recipe: 'toy', out, onProgress: (step) => steps.push(step) });
  expect(steps).toEqual([4, 6]);
  expect(resumed.weights).toEqual((await trained({ recipe: 'toy' })).weights);
  expect(logOf(resumed)).toBe('step,loss,rare\n2,1.5,\n4,3.5,7\n6,5.5,\n');
});

test('a shell reads the recorded command back as it was given', async () => {
  const seed = `it's $HOME; "a" \\ *\n`;
  const { stdout } = await run('sh', ['-c', `neurand() { printf %s "$4"; }; ${commandFor({ recipe: 'gan', seed })}`]);
  expect(stdout).toBe(seed);
});
