// One short training run of each recipe, followed through everything that takes a model folder.
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createClient } from '../../sdk/index.ts';
import { audit } from '../../src/audit/index.ts';
import { starredRows } from '../../src/audit/stages/sp800-22/second-level.ts';
import { readCard, writeCard } from '../../src/generator/card.ts';
import { createGenerator } from '../../src/generator/create-generator.ts';
import { loadModel } from '../../src/generator/model.ts';
import { train } from '../../src/training/train.ts';
import { neurand, scratchFolder } from '../support/cli.ts';
import { serveEnvironment, serveProcess } from '../support/servers.ts';

const STEPS = 60;

async function trained(recipe, steps, options = {}) {
  const out = join(scratchFolder(), 'paper');
  await train({ recipe, seed: '0', steps, out, ...options });
  return out;
}

async function failingShare(model) {
  const { sp80022 } = await audit({ model, bytes: 1_250_000 }, { only: ['sp800-22'], workers: 1 });
  const rows = sp80022.rows.filter(({ total }) => total > 0);
  return starredRows(rows) / rows.length;
}

const attack = (model) =>
  audit({ model, bytes: 2 ** 17 }, { only: ['predictors'], predictors: ['sparse-lag'], effort: 'quick', workers: 1 });

test.for(['gan-paper-predictive', 'gan-paper-discriminative'])(
  '%s learns to pass most of SP 800-22, and is still predicted',
  async (recipe) => {
    expect(await failingShare(await trained(recipe, 0))).toBeGreaterThan(0.9);
    const model = await trained(recipe, STEPS);
    expect(await failingShare(model)).toBeLessThan(0.15);
    const { verdict, predictors } = await attack(model);
    expect(verdict).toBe('fail');
    expect(predictors[0].accuracy).toBeGreaterThan(10 * predictors[0].baseline);
  },
);

test('training goes on from a model of the other game', async () => {
  const from = await trained('gan-paper-predictive', 1);
  const continued = await trained('gan-paper-discriminative', 0, { from, seed: 'other' });
  expect(loadModel(continued).weights).toEqual(loadModel(from).weights);
});

test('an unaudited model gives the same bytes everywhere, and `serve` refuses it once its card records the audit', async () => {
  const model = await trained('gan-paper-predictive', STEPS);
  const [seed, offset, count] = ['run-7', 2n ** 60n + 3n, 5000];
  const expected = (await createGenerator({ seed, offset, model })).randomBytes(count);
  const { bytes } = await neurand(['bytes', `${count}`, '--seed', seed, '--offset', `${offset}`, '--model', model]);
  expect(bytes).toEqual(expected);

  const { httpUrl, grpcUrl } = await serveProcess(['--model', model]);
  for (const url of [httpUrl, grpcUrl]) {
    const client = createClient({ url });
    onTestFinished(() => client.close());
    expect(Buffer.from(await client.randomBytes(count, { seed, offset, model: 'paper' }))).toEqual(expected);
  }

  // As `neurand models --measure` does, with a far smaller audit.
  const { verdict, input, summary } = await attack(model);
  writeCard(model, { ...readCard(loadModel(model)), audit: { verdict, bytes: input.samples, summary } });
  const refusal = await neurand(['serve', '--model', model], { env: serveEnvironment(), timeout: 100_000 });
  expect(refusal.code).toBe(2);
  expect(refusal.stderr).toContain('model paper cannot be served: its card records a failed audit');
});
