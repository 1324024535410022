// The attackers that any stream can be given. Each loads its work only in the worker, when it is first created.
import type { StageName } from '../audit/stages/registry.ts';
import type { PredictorEntry, StreamShape } from '../predictors/predictor.ts';
import { predictorsAt } from '../predictors/registry.ts';
import type { Attacker, StreamTerms } from './round.ts';

/** What the sentry knows of an attacker. */
export interface AttackerPlan {
  name: string;
  /** As the subject of a sentence: "the lattice predictor". */
  title: string;
  /** Its part of the CPU share, against the other attackers' weights. */
  weight: number;
  /** The fewest samples that make a round, and the most. */
  leastSamples: number;
  roundSamples: number;
  /** How many samples that it has already had are worth giving again, when fresh ones are scarce. */
  earlierSamples?: number;
  /** It may put off its answer, so it needs a last round even if there is nothing new. */
  answersLate?: boolean;
}

export interface AttackerEntry extends AttackerPlan {
  create(terms: StreamTerms): Promise<Attacker>;
}

export const ROUND_SAMPLES: number = 2 ** 17;
export const LEAST_SAMPLES = 1024;
/** For the attackers whose reach grows with all that they have read. */
export const HEAVY_WEIGHT = 3;
const LEARNED_AGAIN: number = 2 ** 15;
/** These need long stretches, to find a faint flaw, a distant copy or a Mersenne Twister, and cost little for each sample. */
const LONG_ROUNDS: Record<string, number> = { differences: 2 ** 21, 'long-repeat': 2 ** 19, 'gf2-linear': 3 * 2 ** 18 };
/** A paper's network learns for minutes in an audit. Here it goes on learning, in rounds of about a second. */
const NETWORK_ROUNDS_IN_QUICK_AUDIT = 10;

export function predictorEntry(predictor: PredictorEntry, shape: StreamShape): AttackerEntry {
  const { name, runsFrom } = predictor;
  const { steps, learnSamples } = predictor.budget('quick', shape);
  const leastSamples = Math.max(LEAST_SAMPLES, predictor.minimumSamples(shape));
  const isNetwork = runsFrom === 'full';
  const scale = isNetwork ? 1 / NETWORK_ROUNDS_IN_QUICK_AUDIT : 1;
  const roundSamples = isNetwork ? Math.ceil(2 * learnSamples * scale) : (LONG_ROUNDS[name] ?? ROUND_SAMPLES);
  return {
    name,
    title: `the ${name} predictor`,
    weight: name === 'differences' ? HEAVY_WEIGHT : 1,
    leastSamples,
    roundSamples: Math.max(leastSamples, roundSamples),
    earlierSamples: LEARNED_AGAIN,
    create: async (terms) =>
      (await import('./attackers/predictor.ts')).predictorAttacker(predictor, Math.ceil(steps * scale), terms),
  };
}

function createStage(stage: StageName, auditSamples: number): AttackerEntry['create'] {
  return async (terms) => (await import('./attackers/stage.ts')).stageAttacker(stage, auditSamples, terms);
}

/** Judges each round alone, so that it finds a gross fault at once and for next to nothing. */
const COUNTS: AttackerEntry = {
  name: 'counts',
  title: 'the count of values',
  weight: 1,
  leastSamples: LEAST_SAMPLES,
  roundSamples: ROUND_SAMPLES,
  create: createStage('counts', 0),
};

export const STREAMING: AttackerEntry = {
  name: 'streaming',
  title: 'the streaming battery',
  weight: HEAVY_WEIGHT,
  leastSamples: LEAST_SAMPLES,
  roundSamples: 2 ** 24,
  answersLate: true,
  create: createStage('streaming', Number.POSITIVE_INFINITY),
};

/** The cheapest first. */
export function defaultPredictors(shape: StreamShape): AttackerEntry[] {
  const entries = predictorsAt('quick').map((predictor) => predictorEntry(predictor, shape));
  return entries.toSorted((a, b) => Number(b.name === 'correlation') - Number(a.name === 'correlation'));
}

/** For a stream that should be uniform. The stages know no other standard. */
export function uniformAttackers(shape: StreamShape): AttackerEntry[] {
  return [COUNTS, ...defaultPredictors(shape), STREAMING];
}
