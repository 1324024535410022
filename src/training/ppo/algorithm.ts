// Proximal policy optimisation with a clipped objective (Schulman et al., 2017) and generalised advantage estimation
// (Schulman et al., 2016). `step` is the whole algorithm.
import * as tf from '@tensorflow/tfjs-core';
import {
  type AgentWeights,
  BITS,
  EPISODE_RECORDS,
  RECORD,
  RECORD_SIZE,
  STEPS,
  shapeOf,
} from '../../generator/architectures/ppo-agent/layout.ts';
import type { TrainedNetwork } from '../../generator/model-folder.ts';
import { mean } from '../../math/numbers.ts';
import { minimize, Parameter } from '../adam.ts';
import type { Metrics, Trainer } from '../recipe.ts';
import { actorWeights, initialWeights, logChances, type Outputs, replay } from './agent.ts';
import { divergenceOf, playEpisodes, type Rollout, recorded, samplerKey } from './rollout.ts';

/** The weight of the policy and value losses, which are all that the rewards reach, falls geometrically from 1. */
interface RewardFade {
  fromStep: number;
  toStep: number;
  finalWeight: number;
}

export interface PpoSettings {
  seed: string;
  hasImage: boolean;
  /** How many episodes each training step plays. */
  episodes: number;
  /** Updates on each step's episodes. */
  epochs: number;
  /** Adam's learning rate. */
  rate: number;
  /** How far an action's chance may move from the one that it was played with, before the objective stops paying. */
  clip: number;
  discount: number;
  /** Lambda of advantage estimation: 1 trusts the rewards alone, and 0 the critic's next value. */
  traceDecay: number;
  valueWeight: number;
  entropyWeight: number;
  /** The weight, in the loss, of the sum of the squares of the actor's weights. */
  actorPenalty: number;
  rewardFade?: RewardFade;
}

export interface Scores {
  /** For each episode, a reward a step. */
  rewards: Float32Array[];
  metrics: Metrics;
}

/** The environment's side of the game. */
export interface Judge {
  /** What it has learnt, for checkpoints. */
  readonly state: tf.Variable[];
  score(episodes: Uint8Array[], step: number): Scores;
}

/** All [episodes, steps], but for the records and the actions' bits. */
export interface Batch {
  records: tf.Tensor;
  actions: tf.Tensor;
  playedLogChances: tf.Tensor;
  advantages: tf.Tensor;
  returns: tf.Tensor;
}

type Losses = Record<'policy' | 'value' | 'entropy', tf.Scalar>;

export function estimateAdvantages(
  rewards: Float32Array,
  values: number[],
  { discount, traceDecay }: Pick<PpoSettings, 'discount' | 'traceDecay'>,
): number[] {
  const advantages: number[] = new Array(rewards.length);
  for (let step = rewards.length - 1; step >= 0; step--) {
    const surprise = rewards[step] + discount * (values[step + 1] ?? 0) - values[step];
    advantages[step] = surprise + discount * traceDecay * (advantages[step + 1] ?? 0);
  }
  return advantages;
}

function toBatch(rollouts: Rollout[], rewards: Float32Array[], settings: PpoSettings): Batch {
  const values = rollouts.map((rollout) =>
    Array.from({ length: STEPS }, (_, step) => recorded(rollout, step, RECORD.value)),
  );
  // Left in, the reward that all episodes share would have the critic bend the shared layers into a constant.
  const shared = rewards[0].map((_, step) => mean(rewards.map((own) => own[step])));
  const centred = rewards.map((own) => own.map((reward, step) => reward - shared[step]));
  const advantages = tf.tensor2d(centred.map((own, episode) => estimateAdvantages(own, values[episode], settings)));
  const moments = tf.moments(advantages);
  const records = tf.stack(rollouts.map(({ records }) => tf.tensor(records, [EPISODE_RECORDS, RECORD_SIZE])));
  const actions = tf.slice(records, [0, 1, RECORD.action], [-1, STEPS, BITS]);
  return {
    records,
    actions,
    playedLogChances: logChances(tf.slice(records, [0, 1, RECORD.logits], [-1, STEPS, BITS]), actions),
    advantages: tf.div(tf.sub(advantages, moments.mean), tf.add(tf.sqrt(moments.variance), 1e-8)),
    returns: tf.add(advantages, values),
  };
}

/** Each is to be minimised, so `entropy` is minus the policy's, in nats a byte. */
export function lossesOf({ logits, values }: Outputs, batch: Batch, clip: number): Losses {
  const ratios = tf.exp(tf.sub(logChances(logits, batch.actions), batch.playedLogChances));
  const gains = tf.minimum(
    tf.mul(ratios, batch.advantages),
    tf.mul(tf.clipByValue(ratios, 1 - clip, 1 + clip), batch.advantages),
  );
  const bitEntropies = tf.sub(tf.softplus(logits), tf.mul(logits, tf.sigmoid(logits)));
  return {
    policy: tf.neg(tf.mean(gains)),
    value: tf.mean(tf.squaredDifference(values, batch.returns)),
    entropy: tf.mul(tf.mean(bitEntropies), -BITS),
  };
}

function fadedWeight({ fromStep, toStep, finalWeight }: RewardFade, step: number): number {
  return finalWeight ** Math.min(1, Math.max(0, (step - fromStep) / (toStep - fromStep)));
}

export class PpoTrainer implements Trainer {
  readonly settings: PpoSettings;
  readonly #judge: Judge;
  readonly #agent: Parameter;

  constructor(settings: PpoSettings, judge: Judge, weights?: Float32Array) {
    this.settings = settings;
    this.#judge = judge;
    const initial = weights ?? initialWeights(settings.seed, settings.hasImage);
    this.#agent = new Parameter(initial, [initial.length], settings.rate);
  }

  get state(): tf.Variable[] {
    return [...this.#agent.state, ...this.#judge.state];
  }

  agent(): AgentWeights {
    return { weights: Float32Array.from(this.#agent.value.dataSync()), hasImage: this.settings.hasImage };
  }

  network(): TrainedNetwork {
    return { architecture: 'ppo-agent', shape: shapeOf(this.settings.hasImage), weights: this.agent().weights };
  }

  step(step: number): Metrics {
    const { seed, hasImage, episodes, epochs, clip, valueWeight, entropyWeight, actorPenalty, rewardFade } =
      this.settings;
    const rewardWeight = rewardFade ? fadedWeight(rewardFade, step) : 1;
    const weights = this.#agent.value;

    const rollouts = playEpisodes(this.agent(), samplerKey(seed, `step ${step}`), episodes);
    const { rewards, metrics } = this.#judge.score(
      rollouts.map(({ bytes }) => bytes),
      step,
    );

    tf.tidy(() => {
      const batch = toBatch(rollouts, rewards, this.settings);
      const loss = (): tf.Scalar => {
        const { policy, value, entropy } = lossesOf(replay(weights, hasImage, batch.records), batch, clip);
        return tf.addN([
          tf.mul(policy, rewardWeight),
          tf.mul(value, rewardWeight * valueWeight),
          tf.mul(entropy, entropyWeight),
          tf.mul(tf.sum(tf.square(actorWeights(weights, hasImage))), actorPenalty),
        ]);
      };
      for (let epoch = 1; epoch <= epochs; epoch++) minimize([this.#agent], (step - 1) * epochs + epoch, loss);
    });
    // A policy that is exactly uniform has no logarithm to report.
    const divergence = divergenceOf(rollouts);
    return divergence > 0 ? { ...metrics, logDivergence: Math.log10(divergence) } : metrics;
  }
}
