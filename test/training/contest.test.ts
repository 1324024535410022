import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { csprng } from '../../src/sources/classic/csprng.ts';
import { ADVERSARIES } from '../../src/training/contest/adversaries.ts';
import { randomWeights } from '../../src/training/contest/contest.ts';
import { evolve, toMemory } from '../../src/training/contest/evolve.ts';
import { train } from '../../src/training/train.ts';
import { scratchFolder } from '../support/cli.ts';

const [chosenCounters, , streamingTests] = ADVERSARIES;
const fileOf = (folder, name) => readFileSync(join(folder, name), 'utf8');

test('a stopped run resumes to the same log, and its page shows the controls', async () => {
  const options = { recipe: 'gan-contest', seed: '0', steps: 2, out: join(scratchFolder(), 'model') };
  const onProgress = () => {
    throw new Error('stopped');
  };
  await expect(train({ ...options, onProgress })).rejects.toThrow('stopped');
  await train(options);
  const unbroken = join(scratchFolder(), 'model');
  await train({ ...options, out: unbroken });
  expect(fileOf(options.out, 'training-log.csv')).toBe(fileOf(unbroken, 'training-log.csv'));
  expect(fileOf(options.out, 'training.html')).toMatch(/median control.*chosen counters/s);
});

test('the generator escapes the attacks that it is shown', () => {
  const random = csprng('evolve');
  const weights = randomWeights(3, random);
  const { edge, attacks } = chosenCounters.search(weights, random);
  const position = { weights, bestEdge: edge, attacks: attacks.map((attack) => toMemory(0, attack)) };
  const [before, after] = [weights, evolve(position, 32, random)].map((tried) =>
    Math.max(...attacks.flatMap((attack) => chosenCounters.replay(attack, tried, 2 ** 18, random))),
  );
  expect(after).toBeLessThan(before / 4);
});

test('an attack blames the unit whose weight is at fault', () => {
  for (const unit of [0, 1, 2, 3]) {
    const weights = randomWeights(3, csprng('blame')).with(4 + unit, 1);
    const powers = chosenCounters.replay(0, weights, 2 ** 16, csprng(unit));
    expect(powers.indexOf(Math.max(...powers))).toBe(unit);
  }
});

test('the streaming tests see weights that do not mix', () => {
  const [power] = streamingTests.replay(0, new Int32Array(12).fill(1), 2 ** 18, csprng(0));
  expect(power).toBeGreaterThan(100);
});
