import { episodesFrom, SAMPLER_KEY_BYTES } from '../../generator/architectures/ppo-agent/episodes.ts';
import {
  type AgentWeights,
  BITS,
  EPISODE_RECORDS,
  RECORD,
  RECORD_SIZE,
  STEPS,
} from '../../generator/architectures/ppo-agent/layout.ts';
import { trainingNoise } from '../training-noise.ts';

/** One finished episode. */
export interface Rollout {
  bytes: Uint8Array;
  records: Float32Array;
}

export const samplerKey = (seed: string, label: string): Uint8Array =>
  new Uint8Array(trainingNoise(seed, `sampler ${label}`, SAMPLER_KEY_BYTES / 2).buffer);

export function playEpisodes(agent: AgentWeights, key: Uint8Array, count: number): Rollout[] {
  const nextEpisode = episodesFrom(agent, key);
  return Array.from({ length: count }, () => {
    const { bytes, records } = nextEpisode();
    return { bytes: bytes.slice(), records: records.slice() };
  });
}

/** A field of what `step` recorded; the first is step 0. */
export function recorded({ records }: Rollout, step: number, field: number): number {
  return records[(EPISODE_RECORDS - STEPS + step) * RECORD_SIZE + field];
}

/** In nats, between a bit with this logit and a fair one. This form keeps its precision where it is 1e-16. */
function bitDivergence(logit: number): number {
  const half = logit / 2;
  return half * Math.tanh(half) - Math.log1p(2 * Math.sinh(half / 2) ** 2);
}

/** The policy's mean Kullback-Leibler divergence from uniform, in bits a byte: 8 less its entropy. */
export function divergenceOf(rollouts: Rollout[]): number {
  let nats = 0;
  for (const rollout of rollouts) {
    for (let step = 0; step < STEPS; step++) {
      for (let bit = 0; bit < BITS; bit++) nats += bitDivergence(recorded(rollout, step, RECORD.logits + bit));
    }
  }
  return nats / Math.LN2 / (rollouts.length * STEPS);
}
