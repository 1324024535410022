// Section 3.1.3: the initial entropy estimate is the least that any estimator gives, on the samples or on their bits.
import type { Dataset } from './dataset.ts';
import type { Estimate, Estimator, EstimatorKey, Sequence } from './estimator.ts';
import { ESTIMATOR_GROUPS, ESTIMATORS } from './registry.ts';
import { bitstringSequence, literalSequence, valuesIn } from './sequence.ts';

export type View = 'literal' | 'bitstring';

/** Null where an estimator does not apply or lacks data. */
export type Estimates = Record<EstimatorKey, number | null>;

export interface SkippedEstimate {
  view: View;
  estimator: EstimatorKey;
  samplesNeeded: number;
}

export interface EntropyAssessment {
  /** Min-entropy in bits per sample. Null when no estimator had enough data. */
  assessed: number | null;
  /** Bits per sample. */
  literal: Estimates;
  /** Bits per bit. */
  bitstring: Estimates;
  /** How many samples were assessed, and their width after any reduction. */
  samples: number;
  bitsPerSample: number;
  skipped: SkippedEstimate[];
  notes: string[];
}

/** Estimators that share work. Tasks and their outcomes are plain data, so any thread can run any of them. */
export interface EntropyTask {
  view: View;
  estimators: EstimatorKey[];
}

export type TaskOutcome = (SkippedEstimate | { view: View; estimator: EstimatorKey; minEntropy: number })[];

/** The bits of a die roll are biased by their encoding, whatever the die is like. */
function fillsItsBits({ alphabetSize, bitsPerSample }: Dataset): boolean {
  return alphabetSize === 2 ** bitsPerSample;
}

/** Narrows an assessment: the IID track has one estimator, and the restart test one view. */
export interface EstimateChoice {
  only?: EstimatorKey;
  view?: View;
}

/** Roughly the longest first, which keeps a pool of workers busy to the end. */
export function planEntropyTasks(dataset: Dataset, { only, view: onlyView }: EstimateChoice = {}): EntropyTask[] {
  const isBinary = valuesIn(dataset).length <= 2;
  const views: View[] = !isBinary && fillsItsBits(dataset) ? ['bitstring', 'literal'] : ['literal'];
  return views
    .filter((view) => view === (onlyView ?? view))
    .flatMap((view) =>
      ESTIMATOR_GROUPS.map((group) => ({
        view,
        estimators: group
          .filter(({ binaryOnly }) => !binaryOnly || isBinary || view === 'bitstring')
          .map(({ key }) => key)
          .filter((key) => key === (only ?? key)),
      })),
    )
    .filter(({ estimators }) => estimators.length > 0);
}

function estimateOrSkip(estimator: Estimator, sequence: Sequence): Estimate {
  const { minimumLength } = estimator;
  return sequence.symbols.length < minimumLength ? { lengthNeeded: minimumLength } : estimator.estimate(sequence);
}

export function runEntropyTask(dataset: Dataset, { view, estimators }: EntropyTask): TaskOutcome {
  const sequence = view === 'literal' ? literalSequence(dataset) : bitstringSequence(dataset);
  const symbolsPerSample = view === 'literal' ? 1 : dataset.bitsPerSample;
  return ESTIMATORS.filter(({ key }) => estimators.includes(key)).map((estimator) => {
    const estimate = estimateOrSkip(estimator, sequence);
    return typeof estimate === 'number'
      ? { view, estimator: estimator.key, minEntropy: estimate }
      : { view, estimator: estimator.key, samplesNeeded: Math.ceil(estimate.lengthNeeded / symbolsPerSample) };
  });
}

function emptyEstimates(): Estimates {
  return Object.fromEntries(ESTIMATORS.map(({ key }) => [key, null])) as Estimates;
}

/** `outcomes` are those of every planned task, in the plan's order. */
export function combineEstimates(dataset: Dataset, outcomes: TaskOutcome[]): EntropyAssessment {
  const { samples, bitsPerSample, notes } = dataset;
  const assessment: EntropyAssessment = {
    assessed: null,
    literal: emptyEstimates(),
    bitstring: emptyEstimates(),
    samples: samples.length,
    bitsPerSample,
    skipped: [],
    notes: fillsItsBits(dataset)
      ? notes
      : [...notes, `The bitstring was not assessed: ${dataset.alphabetSize} values do not fill ${bitsPerSample} bits.`],
  };
  for (const outcome of outcomes.flat()) {
    if ('samplesNeeded' in outcome) {
      assessment.skipped.push(outcome);
      continue;
    }
    assessment[outcome.view][outcome.estimator] = outcome.minEntropy;
    const perSample = outcome.view === 'literal' ? outcome.minEntropy : outcome.minEntropy * bitsPerSample;
    assessment.assessed = Math.min(assessment.assessed ?? bitsPerSample, perSample);
  }
  return assessment;
}
