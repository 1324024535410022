import { beforeEach, expect, test } from 'vitest';
import { highestCorrelations } from '../../benchmarks/support/correlations.ts';
import { mean } from '../../src/math/numbers.ts';
import { useBackend } from '../../src/tensor/backend.ts';
import { EPISODE_TESTS, spreadRewards, testScores } from '../../src/training/ppo/episode-tests.ts';
import { adversarialJudge, idealEpisodes, meanPValueJudge } from '../../src/training/ppo/judges.ts';

const ideal = (label, count) => idealEpisodes('test', label, count);
/** Exactly 400 ones. */
const balanced = (episode) => episode.map((byte, at) => (at < 50 ? byte : ~episode[at - 50]));

beforeEach(() => useBackend('wasm'));

test("an ideal source scores about a half on each of the paper's tests", () => {
  const scores = ideal('scores', 1000).map(testScores);
  for (const index of EPISODE_TESTS.keys()) expect(mean(scores.map((own) => own[index]))).toBeCloseTo(0.5, 1);
});

test('a failed test scores 0, not its p-value', () => {
  const frequencyScore = (fullBytes) => testScores(new Uint8Array(100).fill(0x0f).fill(0xff, 0, fullBytes))[0];
  // 436 and 440 ones, whose p-values are 0.0109 and 0.0047.
  expect(frequencyScore(9)).toBeCloseTo(0.0109, 4);
  expect(frequencyScore(10)).toBe(0);
});

test("the paper's reward comes at an episode's end", () => {
  const [episode] = ideal('end', 1);
  const [rewards] = meanPValueJudge.score([episode], 1).rewards;
  expect([...rewards]).toEqual([...new Array(99).fill(0), Math.fround(mean(testScores(episode)))]);
});

test('p-values that crowd together cost reward, even when they are high', () => {
  const [played, reference] = [ideal('played', 200), ideal('reference', 200)];
  expect(Math.abs(mean(spreadRewards(played, reference)))).toBeLessThan(0.005);
  expect(mean(spreadRewards(played.map(balanced), reference))).toBeLessThan(-0.08);
});

test('the predictor learns to charge for a copied bit, and wins nothing from an ideal source', () => {
  const copyBit = (episode) => episode.map((byte, at) => (byte & 0x7f) | (episode[at - 3] << 7));
  const lastScores = (change) => {
    const judge = adversarialJudge('test');
    return Array.from({ length: 120 }, (_, step) => judge.score(ideal(`${step}`, 4).map(change), step + 1)).at(-1);
  };
  const copied = lastScores(copyBit);
  expect(copied.metrics.predictorWinnings).toBeGreaterThan(0.5);
  expect(mean(copied.rewards[0])).toBeLessThan(-0.5);
  expect(lastScores((episode) => episode).metrics.predictorWinnings).toBeLessThan(0.02);
});

test('the correlation experiment finds a repeated sequence', () => {
  const sequences = ideal('correlation', 5);
  const highest = highestCorrelations(Buffer.concat([...sequences, sequences[1]]), 6);
  expect(highest.map((value) => (value < 0.15 ? 'low' : value.toFixed(6))).join()).toBe(
    'low,1.000000,low,low,low,1.000000',
  );
});
