// The `sp800-90b` stage: health tests on every sample, which can fail an audit, and entropy estimates, which cannot.

import {
  combineEstimates,
  createHealthTests,
  type Dataset,
  type EntropyAssessment,
  type EntropyTask,
  type HealthResult,
  MAX_ASSESSED_SAMPLES,
  planEntropyTasks,
  prepareDataset,
  runEntropyTask,
  type TaskOutcome,
} from '../../../battery/sp800-90b/index.ts';
import { invalidArgument } from '../../../core/error.ts';
import type { Symbols } from '../../../sources/samples.ts';
import { asClause, type Check, lacksData, notApplicable } from '../../check.ts';
import { SampleHead } from '../sample-head.ts';
import type { Answer, Question, StageContext, StageRun, StageWork } from '../stage.ts';
import { type Control, controlDataset, storedControl, toControl } from './control.ts';

/** Assessing this many bits takes about as long as starting a worker. */
const QUICK_BITS: number = 2 ** 20;

const CAUSES: Record<HealthResult['test'], string> = {
  repetitionCount: 'the source stalled on one value',
  adaptiveProportion: 'one value filled too much of a short stretch',
};

interface EstimateTask {
  dataset: Dataset;
  task: EntropyTask;
}

export interface Options {
  /** The min-entropy, in bits per sample, that the health tests hold the source to. Full entropy by default. */
  claim?: number;
  /** False leaves out SP 800-90B's estimates, which never affect the verdict. */
  estimates?: boolean;
}

export interface Sections {
  sp80090b?: Sp80090bSection;
  health?: HealthSection;
}

type Context = StageContext<Options>;

export interface Sp80090bSection extends EntropyAssessment {
  control: Control;
}

export interface HealthSection {
  /** The min-entropy, in bits per sample, that `tests` held the source to. */
  claim: number;
  tests: HealthResult[];
  /** The same tests with the assessed entropy as the claim. They inform, and are not part of the verdict. */
  atAssessed: HealthResult[] | null;
}

async function assess(dataset: Dataset, { run }: Context): Promise<EntropyAssessment> {
  const isQuick = dataset.samples.length * dataset.bitsPerSample <= QUICK_BITS;
  const outcomes = planEntropyTasks(dataset).map((task) => run<TaskOutcome>({ dataset, task }, { isQuick }));
  return combineEstimates(dataset, await Promise.all(outcomes));
}

async function assessBesideControl(dataset: Dataset, context: Context): Promise<Sp80090bSection> {
  const shape = { ...dataset, length: dataset.samples.length };
  const [assessment, control] = await Promise.all([
    assess(dataset, context),
    storedControl(shape) ?? controlDataset(shape).then(async (ideal) => toControl(await assess(ideal, context))),
  ]);
  return { ...assessment, control: structuredClone(control) };
}

function toCheck({ test, title: name, status, samplesNeeded, summary }: HealthResult, budget: number): Check {
  const finding = asClause(summary);
  if (status === 'skipped') {
    return samplesNeeded === null ? notApplicable(name, budget, finding) : lacksData(name, budget, samplesNeeded);
  }
  const cause = status === 'fail' ? CAUSES[test] : null;
  return { name, outcome: status, pValue: null, budget, finding, cause, samplesNeeded: null };
}

function start(context: Context): StageRun<Sections> {
  const { description, options } = context;
  // The verdict asks whether the source is perfect. A claim taken from the data would bend to the faults in them.
  const fullEntropy = Math.log2(description.alphabetSize);
  const { claim = fullEntropy, estimates = true } = options;
  if (typeof claim !== 'number' || !(claim > 0 && claim <= fullEntropy)) {
    throw invalidArgument('claim', `above 0 and at most the ${fullEntropy} bits that a sample holds`, claim);
  }
  const healthTests = createHealthTests(description.alphabetSize);
  const head = new SampleHead(description.bitsPerSample, MAX_ASSESSED_SAMPLES);

  return {
    push(symbols: Symbols): void {
      head.push(symbols);
      for (const test of healthTests) test.push(symbols);
    },
    async answer({ samples, budget: stageBudget, kind }: Question): Promise<Answer<Sections>> {
      const budget = stageBudget / healthTests.length;
      const judgeAt = (minEntropy: number): HealthResult[] =>
        healthTests.map((test) => test.judge({ minEntropy, falseAlarmBudget: budget }));
      const sp80090b =
        estimates && kind !== 'glance'
          ? await assessBesideControl(prepareDataset(head.samples, description, samples), context)
          : undefined;
      const health = {
        claim,
        tests: judgeAt(claim),
        atAssessed: sp80090b?.assessed ? judgeAt(sp80090b.assessed) : null,
      };
      return {
        checks: health.tests.map((result) => toCheck(result, budget)),
        sections: { ...(sp80090b && { sp80090b }), health },
        samplesRead: samples,
      };
    },
  };
}

export const work: StageWork<Options, Sections> = {
  start,
  runTask: ({ dataset, task }: EstimateTask) => runEntropyTask(dataset, task),
};
