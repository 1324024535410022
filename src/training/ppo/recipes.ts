import { invalidArgument } from '../../core/error.ts';
import { shapeHasImage } from '../../generator/architectures/ppo-agent/layout.ts';
import type { Recipe, RecipeOptions, Trainer } from '../recipe.ts';
import { type Judge, type PpoSettings, PpoTrainer } from './algorithm.ts';
import { adversarialJudge, meanPValueJudge } from './judges.ts';

type Tuning = Omit<PpoSettings, 'seed' | 'hasImage'>;

const DIVERGENCE_NOTE = 'The logarithm of how many bits of entropy a byte lacks. A uniform policy lacks none.';

const PAPER_TUNING: Tuning = {
  episodes: 32,
  epochs: 2,
  rate: 0.003,
  clip: 0.2,
  discount: 1,
  traceDecay: 0.98,
  valueWeight: 0.5,
  entropyWeight: 0,
  actorPenalty: 0,
};

const REWARDS_ONLY_TUNING: Tuning = { ...PAPER_TUNING, episodes: 8, traceDecay: 0.95, valueWeight: 0.1 };

/**
 * The rewards alone never settle: they are noisy, and they pay the agent for misleading the predictor. The entropy
 * bonus and the penalty are exact, so the rewards fade out and leave the policy to them.
 */
const SERVED_TUNING: Tuning = {
  ...REWARDS_ONLY_TUNING,
  entropyWeight: 1,
  actorPenalty: 0.05,
  rewardFade: { fromStep: 80, toStep: 340, finalWeight: 1e-6 },
};

function startTrainer({ seed, variant, from }: RecipeOptions, tuning: Tuning, judge: Judge): Trainer {
  const hasImage = from ? shapeHasImage(from.manifest.shape) : variant !== 'lstm-only';
  if (hasImage && variant === 'lstm-only') throw invalidArgument('from', 'an agent without the image', from?.info.name);
  return new PpoTrainer({ seed, hasImage, ...tuning }, judge, from?.weights as Float32Array | undefined);
}

export const ppoPaper: Recipe = {
  steps: 200,
  checkpointSteps: 10,
  variants: ['lstm-only'],
  continues: 'ppo-agent',
  metricNotes: {
    reward:
      "An episode's mean p-value. An ideal source scores about 0.5, and anything higher is less random than that.",
    logDivergence: DIVERGENCE_NOTE,
  },
  start: (options): Trainer => startTrainer(options, PAPER_TUNING, meanPValueJudge),
};

export const ppo: Recipe = {
  steps: 400,
  checkpointSteps: 20,
  backend: 'wasm',
  variants: ['rewards-only'],
  continues: 'ppo-agent',
  metricNotes: {
    predictorWinnings:
      'The bits a byte that the predictor wins by betting. At 0 or less, it has learnt nothing of use.',
    spread: "0 when the p-values are spread as an ideal source's are, and negative when they crowd together.",
    logDivergence: DIVERGENCE_NOTE,
  },
  start(options): Trainer {
    const tuning = options.variant === 'rewards-only' ? REWARDS_ONLY_TUNING : SERVED_TUNING;
    return startTrainer(options, tuning, adversarialJudge(options.seed));
  },
};
