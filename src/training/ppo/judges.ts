// What each recipe rewards.
import { STEPS } from '../../generator/architectures/ppo-agent/layout.ts';
import { mean } from '../../math/numbers.ts';
import { trainingNoise } from '../training-noise.ts';
import type { Judge, Scores } from './algorithm.ts';
import { spreadRewards, testScores } from './episode-tests.ts';
import { Predictor } from './predictor.ts';

function paidAtEnd(reward: number): Float32Array {
  return new Float32Array(STEPS).fill(reward, -1);
}

export function idealEpisodes(seed: string, label: string, count: number): Uint8Array[] {
  const { buffer } = trainingNoise(seed, `ideal ${label}`, (count * STEPS) / 2);
  return Array.from({ length: count }, (_, episode) => new Uint8Array(buffer, episode * STEPS, STEPS));
}

/** The paper's: the mean p-value of the finished episode. */
export const meanPValueJudge: Judge = {
  state: [],
  score(episodes): Scores {
    const rewards = episodes.map((episode) => mean(testScores(episode)));
    return { rewards: rewards.map(paidAtEnd), metrics: { reward: mean(rewards) } };
  },
};

/** Each step costs what a learning predictor won on its byte, and the end pays for evenly spread p-values. */
export function adversarialJudge(seed: string): Judge {
  const predictor = new Predictor(seed);
  return {
    state: predictor.parameters.flatMap((parameter) => parameter.state),
    score(episodes, step): Scores {
      const winnings = predictor.betThenLearn(episodes, step);
      const spreads = spreadRewards(episodes, idealEpisodes(seed, `step ${step}`, episodes.length));
      return {
        rewards: spreads.map((spread, episode) => paidAtEnd(spread).map((pay, at) => pay - winnings[episode][at])),
        metrics: { predictorWinnings: mean(winnings.map(mean)), spread: mean(spreads) },
      };
    },
  };
}
