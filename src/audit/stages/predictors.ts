// The `predictors` stage: each predictor learns from the start of the input, and is scored on what follows.
import { randomUUID } from 'node:crypto';
import { invalidArgument } from '../../core/error.ts';
import { type Attack, attack, samplesUsed } from '../../predictors/attack.ts';
import type { Budget, Effort, PredictorEntry, StreamShape } from '../../predictors/predictor.ts';
import { findPredictor, PREDICTORS, predictorsAt } from '../../predictors/registry.ts';
import type { Symbols } from '../../sources/samples.ts';
import { asClause, type Check, judge, lacksData } from '../check.ts';
import type { AuditOptions } from '../options.ts';
import { figure } from '../wording.ts';
import { SampleHead } from './sample-head.ts';
import type { Stage, StageContext, StageResult, StageRun } from './stage.ts';

const DEFAULT_EFFORT: Effort = 'standard';

export interface PredictorResult extends Omit<Attack, 'weakness'> {
  broken: boolean;
  /** Null unless it is broken. */
  weakness: string | null;
}

interface PredictorTask {
  name: string;
  samples: Symbols;
  shape: StreamShape;
  budget: Budget;
  /** A network can learn for minutes, so threads of this process broadcast how far they are. */
  progressChannel: string;
}

type Context = StageContext<PredictorTask, Attack>;

function chosenPredictors({ predictors, effort = DEFAULT_EFFORT }: AuditOptions): PredictorEntry[] {
  if (predictors === undefined) return predictorsAt(effort);
  if (!Array.isArray(predictors) || predictors.length === 0) throw invalidArgument('predictors', 'a list of names');
  const named = predictors.map(findPredictor);
  return PREDICTORS.filter((entry) => named.includes(entry));
}

async function runTask({ name, samples, shape, budget, progressChannel }: PredictorTask): Promise<Attack> {
  const channel = new BroadcastChannel(progressChannel);
  const onProgress = (share: number): void => channel.postMessage(share);
  return attack(findPredictor(name), samples, { shape, budget, onProgress }).finally(() => channel.close());
}

function dispatch(task: Omit<PredictorTask, 'progressChannel'>, run: Context['run']): Promise<Attack> {
  const channel = new BroadcastChannel(randomUUID());
  const follow = (onShare: (share: number) => void): void =>
    channel.addEventListener('message', ({ data }) => onShare(data));
  return run({ ...task, progressChannel: channel.name }, { follow }).finally(() => channel.close());
}

function checkOf({ name, pValue, weakness, samples, trials, accuracy, baseline }: Attack, budget: number): Check {
  const [own, blind] = [accuracy, baseline].map((share) => `${(100 * share).toFixed(3)}%`);
  const finding = `got ${own} of ${figure(trials)} guesses right, against ${blind} by a blind guess`;
  const cause = `${asClause(weakness)}; the ${name} predictor ${finding}`;
  return judge({ pValue, finding, cause }, { name: `Predictor: ${name}`, budget, samples, samplesNeeded: 0 });
}

/** Bits gained on the blind guess, rounded so that near equals keep the registry's order. */
function advantage({ accuracy, baseline }: Attack): number {
  return Math.round(4 * Math.log2(accuracy / baseline));
}

function start({ description, options, budget: stageBudget, run }: Context): StageRun {
  const { bitsPerSample, alphabetSize, bitOrder } = description;
  const shape = { bitsPerSample, alphabetSize, bitOrder };
  // Shared among all, chosen or not, so that one predictor's result does not depend on which others run.
  const alarmBudget = stageBudget / PREDICTORS.length;
  const plans = chosenPredictors(options).map((entry) => ({
    name: entry.name,
    needed: entry.minimumSamples(shape),
    budget: entry.budget(options.effort ?? DEFAULT_EFFORT, shape),
  }));
  const head = new SampleHead(bitsPerSample, Math.max(...plans.map(({ budget }) => samplesUsed(budget))));

  async function finish(samples: number): Promise<StageResult> {
    const tasks = plans
      .filter(({ needed }) => needed <= samples)
      .map(({ name, budget }) => ({ name, budget, shape, samples: head.samples.slice(0, samplesUsed(budget)) }));
    // The slowest come last in the registry, and starting them first keeps every thread busy to the end.
    const attacks = (await Promise.all(tasks.reverse().map((task) => dispatch(task, run)))).reverse();
    const isBroken = ({ pValue }: Attack): boolean => pValue <= alarmBudget;
    // Far tails all round to zero, and the verdict then quotes the first: let that be the best explanation.
    const breaks = attacks.filter(isBroken).sort((a, b) => advantage(b) - advantage(a));
    return {
      checks: [
        ...[...breaks, ...attacks.filter((result) => !isBroken(result))].map((result) => checkOf(result, alarmBudget)),
        ...plans
          .filter(({ needed }) => needed > samples)
          .map(({ name, needed }) => lacksData(`Predictor: ${name}`, alarmBudget, needed)),
      ],
      sections: {
        predictors: attacks.map((result) => ({
          ...result,
          broken: isBroken(result),
          weakness: isBroken(result) ? result.weakness : null,
        })),
      },
    };
  }

  return { push: (symbols) => head.push(symbols), finish };
}

export const predictors: Stage<PredictorTask, Attack> = { checkOptions: chosenPredictors, start, runTask };
