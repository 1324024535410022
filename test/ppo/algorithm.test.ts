import * as tf from '@tensorflow/tfjs-core';
import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { mean } from '../../src/math/numbers.ts';
import { useBackend } from '../../src/tensor/backend.ts';
import { estimateAdvantages, lossesOf, PpoTrainer } from '../../src/training/ppo/algorithm.ts';
import { ppo, ppoPaper } from '../../src/training/ppo/recipes.ts';
import { divergenceOf, playEpisodes, samplerKey } from '../../src/training/ppo/rollout.ts';
import { livelyAgent } from './plain-agent.ts';

beforeEach(() => useBackend('wasm'));

test('an advantage is the decaying sum of the temporal differences that follow it', () => {
  const share = fc.integer({ min: 0, max: 8 }).map((eighths) => eighths / 8);
  fc.assert(
    fc.property(fc.array(fc.tuple(share, share), { minLength: 1 }), share, share, (steps, discount, traceDecay) => {
      const [rewards, values] = [0, 1].map((column) => steps.map((step) => step[column]));
      const differences = rewards.map((reward, at) => reward + discount * [...values, 0][at + 1] - values[at]);
      for (const [at, advantage] of estimateAdvantages(rewards, values, { discount, traceDecay }).entries()) {
        const terms = differences.slice(at).map((difference, ahead) => difference * (discount * traceDecay) ** ahead);
        expect(advantage).toBeCloseTo(mean(terms) * terms.length, 9);
      }
    }),
  );
});

test.for([
  { ratio: 1.1, advantage: 1, pulls: true },
  { ratio: 1.3, advantage: 1, pulls: false },
  { ratio: 1.3, advantage: -1, pulls: true },
  { ratio: 0.7, advantage: -1, pulls: false },
  { ratio: 0.7, advantage: 1, pulls: true },
])(
  'at a ratio of $ratio and an advantage of $advantage, the objective pulls: $pulls',
  ({ ratio, advantage, pulls }) => {
    const batch = {
      actions: tf.ones([1, 1, 8]),
      playedLogChances: tf.tensor([[Math.log(1 / 256 / ratio)]]),
      advantages: tf.tensor([[advantage]]),
      returns: tf.zeros([1, 1]),
    };
    const loss = (logits) => lossesOf({ logits, values: batch.returns }, batch, 0.2).policy;
    const [slope] = tf
      .grad(loss)(tf.zeros([1, 1, 8]))
      .dataSync();
    expect(slope).toBeCloseTo(pulls ? (-ratio * advantage) / 2 : 0, 5);
  },
);

test('the divergence is 8 bits less the entropy, and keeps its precision near zero', () => {
  const divergenceAt = (logit) => {
    const weights = livelyAgent('size', false).weights.fill(0);
    weights.fill(logit, -9 * 12, -9 * 12 + 8);
    return divergenceOf(playEpisodes({ weights, hasImage: false }, samplerKey('test', 'divergence'), 1));
  };
  expect(divergenceAt(0)).toBe(0);
  expect(divergenceAt(Math.log(3))).toBeCloseTo(8 + 8 * (0.75 * Math.log2(0.75) + 0.25 * Math.log2(0.25)), 6);
  expect(divergenceAt(2 ** -24) / (2 ** -48 / Math.LN2)).toBeCloseTo(1, 6);
});

test('the agent learns a toy task: to turn the top bit over at every step', () => {
  const flips = (bytes) => Float32Array.from(bytes, (byte, at) => (byte ^ (bytes[at - 1] ?? 0)) >> 7);
  const judge = {
    state: [],
    score: (episodes) => ({ rewards: episodes.map(flips), metrics: { flips: mean(episodes.map(flips).map(mean)) } }),
  };
  const { settings } = ppoPaper.start({ seed: 'toy' });
  const trainer = new PpoTrainer({ ...settings, episodes: 4, traceDecay: 0.5, discount: 0.5, rate: 0.02 }, judge);
  const shares = Array.from({ length: 25 }, (_, step) => trainer.step(step + 1).flips);
  expect(shares[0]).toBeLessThan(0.6);
  expect(shares.at(-1)).toBeGreaterThan(0.9);
});

test.for([
  ['ppo', ppo],
  ['ppo-paper', ppoPaper],
])("%s's state is all that a step depends on, and a step leaks no tensors", ([, recipe]) => {
  const [whole, resumed] = [recipe.start({ seed: 'resume' }), recipe.start({ seed: 'resume' })];
  const tensors = tf.memory().numTensors;
  whole.step(1);
  expect(tf.memory().numTensors).toBe(tensors);
  expect(resumed.network()).not.toEqual(whole.network());
  for (const [index, variable] of resumed.state.entries()) {
    variable.assign(tf.tensor(whole.state[index].dataSync(), variable.shape));
  }
  expect(resumed.step(2)).toEqual(whole.step(2));
  expect(resumed.network()).toEqual(whole.network());
});
