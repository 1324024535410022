// The `predictors` stage: each predictor learns from a stretch of the input, and is scored on what follows. It does so
// at the start, and with less effort in the middle and at the end.
import { invalidArgument } from '../../../core/error.ts';
import { sum } from '../../../math/numbers.ts';
import { type Attack, samplesUsed } from '../../../predictors/attack.ts';
import type { Budget, PredictorEntry, StreamShape } from '../../../predictors/predictor.ts';
import { findPredictor, PREDICTORS, predictorsAt } from '../../../predictors/registry.ts';
import type { Symbols } from '../../../sources/samples.ts';
import { asClause, type Check, type CheckTerms, judge, lacksData } from '../../check.ts';
import { figure, finePercent } from '../../wording.ts';
import { SampleHead } from '../sample-head.ts';
import type { Answer, Question, SharedOptions, StageContext, StageRun, StageWork, Unreached } from '../stage.ts';
import { dispatch, runTask } from './tasks.ts';
import { LateWindows, type Window } from './windows.ts';

export interface Options {
  /** The predictors to run, by name. By default, those that `effort` includes. */
  predictors?: readonly string[];
}

interface PlacedAttack extends Attack {
  /** Where it began to learn. */
  firstSample: number;
}

/** A predictor's attack on the start, unless only a later one breaks the source. */
export interface PredictorResult extends Omit<PlacedAttack, 'weakness'> {
  broken: boolean;
  /** Null unless it is broken. */
  weakness: string | null;
}

export interface Sections {
  /** Those that had enough data. */
  predictors?: PredictorResult[];
}

interface Plan {
  entry: PredictorEntry;
  needed: number;
  reach: { kind: string; samples: number }[];
  budget: Budget;
  /** Kept for later answers, once more samples cannot change it. */
  atStart?: Promise<PlacedAttack>;
}

/** The start, the middle and the end. */
const WINDOWS = 3;

function chosenPredictors({ predictors, effort }: Options & SharedOptions): PredictorEntry[] {
  if (predictors === undefined) return predictorsAt(effort);
  if (!Array.isArray(predictors) || predictors.length === 0) throw invalidArgument('predictors', 'a list of names');
  const named = predictors.map(findPredictor);
  return PREDICTORS.filter((entry) => named.includes(entry));
}

function findingOf({ trials, accuracy, baseline, oddsGain, evidenceBits }: Attack): string {
  if (oddsGain !== undefined && evidenceBits > 0) {
    return `won ${figure(Math.round(evidenceBits))} bits by betting on ${figure(trials)} samples, where fair odds win none`;
  }
  const [own, blind] = [accuracy, baseline].map(finePercent);
  return `got ${own} of ${figure(trials)} guesses right, against ${blind} by a blind guess`;
}

/** It passes only if it had the samples to break every kind of generator that it is meant for. */
function checkOf(attack: PlacedAttack, { reach }: Plan, terms: Pick<CheckTerms, 'budget' | 'samples'>): Check {
  const { name, pValue, weakness, firstSample } = attack;
  const finding = findingOf(attack);
  const where = firstSample === 0 ? '' : `from sample ${figure(firstSample)}, `;
  const cause = `${where}${asClause(weakness)}; the ${name} predictor ${finding}`;
  const samplesNeeded = Math.max(0, ...reach.map(({ samples }) => samples));
  return judge({ pValue, finding, cause }, { ...terms, name: `Predictor: ${name}`, samplesNeeded });
}

function outOfReach({ reach, budget }: Plan, samplesRead: number): Unreached[] {
  return reach.flatMap(({ kind, samples }): Unreached | [] => {
    if (samples > samplesUsed(budget)) return { kind: `${kind}, at this effort`, samplesNeeded: null };
    return samples > samplesRead ? { kind, samplesNeeded: samples } : [];
  });
}

/** Bits gained on the blind guess, rounded so that near equals keep the registry's order. */
function advantage({ accuracy, baseline }: Attack): number {
  return Math.round(4 * Math.log2(accuracy / baseline));
}

/** How many samples at least one of the attacks read. */
function samplesCovered(attacks: PlacedAttack[]): number {
  let reached = 0;
  const gains = attacks
    .toSorted((a, b) => a.firstSample - b.firstSample)
    .map(({ firstSample, learnedSamples, samples }) => {
      const from = Math.max(reached, firstSample);
      reached = Math.max(from, firstSample + learnedSamples + samples);
      return reached - from;
    });
  return sum(gains);
}

class PredictorsRun implements StageRun<Sections> {
  readonly #run: StageContext['run'];
  readonly #shape: StreamShape;
  readonly #plans: Plan[];
  readonly #headSamples: number;
  /** Dropped once every attack on the start is final. */
  #head: SampleHead | undefined;
  readonly #late: LateWindows;

  constructor({ description: { bitsPerSample, alphabetSize, bitOrder }, options, run }: StageContext<Options>) {
    this.#run = run;
    this.#shape = { bitsPerSample, alphabetSize, bitOrder };
    this.#plans = chosenPredictors(options).map((entry) => ({
      entry,
      needed: entry.minimumSamples(this.#shape),
      reach: entry.reach?.(this.#shape) ?? [],
      budget: entry.budget(options.effort, this.#shape),
    }));
    this.#headSamples = Math.max(...this.#plans.map(({ budget }) => samplesUsed(budget)));
    this.#head = new SampleHead(bitsPerSample, this.#headSamples);
    this.#late = new LateWindows(bitsPerSample);
  }

  push(block: Symbols): void {
    this.#head?.push(block);
    this.#late.push(block);
  }

  async answer({ samples, budget: stageBudget, kind }: Question): Promise<Answer<Sections>> {
    // A glance waits until the attacks on the start can run side by side, and once for all.
    if (kind === 'glance' && samples < this.#headSamples) return { checks: [], sections: {}, samplesRead: 0 };
    // Shared among all, chosen or not, so that one predictor's result does not depend on which others run.
    const budget = stageBudget / PREDICTORS.length / WINDOWS;
    const isBroken = ({ pValue }: Attack): boolean => pValue <= budget;

    // The slowest come last in the registry, and starting them first keeps every thread busy to the end.
    const ready = this.#plans.filter(({ needed }) => needed <= samples).reverse();
    const starts = ready.map((plan) => this.#attackStart(plan, samples));
    if (this.#plans.every(({ atStart }) => atStart)) this.#head = undefined;
    const attacking = ready.map((plan, index) =>
      Promise.all([starts[index], ...(kind === 'glance' ? [] : this.#attackLater(plan))]),
    );
    const attacks = (await Promise.all(attacking)).reverse();
    const results = attacks.map((own) => own.find(isBroken) ?? own[0]);
    // Far tails all round to zero, and the verdict then quotes the first: let that be the best explanation.
    const breaks = results.filter(isBroken).sort((a, b) => advantage(b) - advantage(a));
    const planOf = ({ name }: Attack): Plan => ready.find(({ entry }) => entry.name === name) as Plan;
    return {
      checks: [
        ...[...breaks, ...results.filter((result) => !isBroken(result))].map((result) =>
          checkOf(result, planOf(result), { budget, samples }),
        ),
        ...this.#plans
          .filter(({ needed }) => needed > samples)
          .map(({ entry, needed }) => lacksData(`Predictor: ${entry.name}`, budget, needed)),
      ],
      sections: {
        predictors: results.map((result) => ({
          ...result,
          broken: isBroken(result),
          weakness: isBroken(result) ? result.weakness : null,
        })),
      },
      samplesRead: samplesCovered(attacks.flat()),
      outOfReach: this.#plans.flatMap((plan) => outOfReach(plan, samples)),
    };
  }

  #attackStart(plan: Plan, samples: number): Promise<PlacedAttack> {
    if (plan.atStart) return plan.atStart;
    const length = samplesUsed(plan.budget);
    const attack = this.#attack(plan.entry, plan.budget, {
      firstSample: 0,
      samples: (this.#head as SampleHead).samples.slice(0, length),
    });
    if (samples >= length) plan.atStart = attack;
    return attack;
  }

  /** The papers' networks take minutes, and keep to the start. */
  #attackLater({ entry, budget, needed }: Plan): Promise<PlacedAttack>[] {
    if (entry.runsFrom === 'full') return [];
    const quick = entry.budget('quick', this.#shape);
    return this.#late
      .after(budget.learnSamples + budget.testSamples, quick.learnSamples + quick.testSamples)
      .filter(({ samples }) => samples.length >= needed)
      .map((window) => this.#attack(entry, quick, window));
  }

  async #attack({ name }: PredictorEntry, budget: Budget, { firstSample, samples }: Window): Promise<PlacedAttack> {
    return { ...(await dispatch({ name, budget, shape: this.#shape, samples }, this.#run)), firstSample };
  }
}

export const work: StageWork<Options, Sections> = {
  checkOptions: chosenPredictors,
  start: (context) => new PredictorsRun(context),
  runTask,
};
