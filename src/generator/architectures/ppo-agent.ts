// The LSTM-CNN agent of "Dynamical Pseudo-Random Number Generator Using Reinforcement Learning". A stream is its
// episodes joined. Each starts from a blank state with noise of its own, so a seek replays at most one of them.
import { sum } from '../../math/numbers.ts';
import type { Architecture } from '../architecture.ts';
import type { Network } from '../network.ts';
import { episodesFrom } from './ppo-agent/episodes.ts';
import { type AgentWeights, layersOf, STEPS, shapeHasImage, shapeOf, sizeOf } from './ppo-agent/layout.ts';

const SHAPES: string[] = [true, false].map((hasImage) => `[${shapeOf(hasImage).join(', ')}]`);

export function agentNetwork(agent: AgentWeights): Network {
  return (key) => (offset, target) => {
    const nextEpisode = episodesFrom(agent, key, offset / BigInt(STEPS));
    for (let done = 0, skipped = Number(offset % BigInt(STEPS)); done < target.length; skipped = 0) {
      const end = Math.min(STEPS, skipped + target.length - done);
      target.set(nextEpisode(end).bytes.subarray(skipped, end), done);
      done += end - skipped;
    }
  };
}

export const ppoAgent: Architecture<Float32Array> = {
  WeightArray: Float32Array,
  shapes: SHAPES.join(' or '),
  weightCount(shape): number | undefined {
    if (!SHAPES.includes(`[${shape.join(', ')}]`)) return undefined;
    return sum(layersOf(shapeHasImage(shape)).map(sizeOf));
  },
  isSlow: true,
  network: (weights, shape): Network => agentNetwork({ weights, hasImage: shapeHasImage(shape) }),
};
