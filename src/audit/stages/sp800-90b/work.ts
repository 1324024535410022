// The `sp800-90b` stage: health tests on every sample, entropy estimates, and whether they support a claim.
import {
  createHealthTests,
  type HealthResult,
  MAX_ASSESSED_SAMPLES,
  prepareDataset,
} from '../../../battery/sp800-90b/index.ts';
import { checkClaim } from '../../../credit/claim.ts';
import type { Symbols } from '../../../sources/samples.ts';
import { asClause, type Check, lacksData, notApplicable } from '../../check.ts';
import { SampleHead } from '../sample-head.ts';
import type { Answer, Question, StageContext, StageRun, StageWork } from '../stage.ts';
import { type Credit, judgeCredit } from './credit.ts';
import { type Estimates, estimateBesideControl, runTask } from './tasks.ts';

const CAUSES: Record<HealthResult['test'], string> = {
  repetitionCount: 'the source stalled on one value',
  adaptiveProportion: 'one value filled too much of a short stretch',
};

export interface Options {
  /**
   * The min-entropy, in bits per sample, that a raw source is held to. It passes only if the estimates and the
   * predictors leave that much. Without it, the health tests expect full entropy.
   */
  claim?: number;
  /** False leaves SP 800-90B's estimates out of the report. A claim is still held to them. */
  estimates?: boolean;
}

export interface Sections {
  sp80090b?: Estimates & { credit?: Credit };
  health?: HealthSection;
}

export interface HealthSection {
  /** The min-entropy, in bits per sample, that `tests` held the source to. */
  claim: number;
  tests: HealthResult[];
  /** The same tests with the credit, or else the estimate, as the claim. They inform, and are not part of the verdict. */
  atAssessed: HealthResult[] | null;
}

function toCheck({ test, title: name, status, samplesNeeded, summary }: HealthResult, budget: number): Check {
  const finding = asClause(summary);
  if (status === 'skipped') {
    return samplesNeeded === null ? notApplicable(name, budget, finding) : lacksData(name, budget, samplesNeeded);
  }
  const cause = status === 'fail' ? CAUSES[test] : null;
  return { name, outcome: status, pValue: null, budget, finding, cause, samplesNeeded: null };
}

function start(context: StageContext<Options>): StageRun<Sections> {
  const { description, options, run } = context;
  // The verdict asks whether the source is perfect. A claim taken from the data would bend to the faults in them.
  const { claim = Math.log2(description.alphabetSize) } = options;
  checkClaim(claim, description);
  const isClaimed = options.claim !== undefined;
  const healthTests = createHealthTests(description.alphabetSize);
  const head = new SampleHead(description.bitsPerSample, MAX_ASSESSED_SAMPLES);

  async function answer(question: Question): Promise<Answer<Sections>> {
    const { samples, kind } = question;
    const budget = question.budget / (healthTests.length + Number(isClaimed));
    const judgeAt = (minEntropy: number): HealthResult[] =>
      healthTests.map((test) => test.judge({ minEntropy, falseAlarmBudget: budget }));
    const health: HealthSection = { claim, tests: judgeAt(claim), atAssessed: null };
    const checks = health.tests.map((result) => toCheck(result, budget));
    if (kind === 'glance' || (options.estimates === false && !isClaimed)) {
      return { checks, sections: { health }, samplesRead: samples };
    }

    const estimates = await estimateBesideControl(prepareDataset(head.samples, description, samples), run);
    const { credit, claimChecks } = await judgeCredit(head.samples, estimates, context, { ...question, budget });
    const bits = credit?.bits ?? estimates.assessed;
    return {
      checks: [...claimChecks, ...checks],
      sections: {
        ...(options.estimates !== false && { sp80090b: { ...estimates, ...(credit && { credit }) } }),
        health: { ...health, atAssessed: bits ? judgeAt(bits) : null },
      },
      samplesRead: samples,
    };
  }

  return {
    push(symbols: Symbols): void {
      head.push(symbols);
      for (const test of healthTests) test.push(symbols);
    },
    answer,
  };
}

export const work: StageWork<Options, Sections> = { start, runTask };
