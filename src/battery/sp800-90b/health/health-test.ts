import { invalidArgument } from '../../../core/error.ts';
import { figure } from '../../../sources/figures.ts';
import type { Symbols } from '../../../sources/samples.ts';

export interface HealthClaim {
  /** Bits per sample that the source is said to give: log2(alphabetSize) for a perfect one. */
  minEntropy: number;
  /** The most that this test's chance of an alarm may be, over all the samples pushed, if the claim is true. */
  falseAlarmBudget: number;
}

/** A run, or a window, and how often its first symbol came in it. */
export interface Stretch {
  /** The index of its first sample, from 0. */
  start: number;
  symbol: number;
  count: number;
}

export interface HealthResult {
  test: 'repetitionCount' | 'adaptiveProportion';
  title: string;
  status: 'pass' | 'fail' | 'skipped';
  /** The least count that fails. Null when the claim is so low that no count could. */
  cutoff: number | null;
  /** The first stretch with the highest count. */
  worst: Stretch;
  /** Set when skipped for lack of data. */
  samplesNeeded: number | null;
  /** One sentence for the report. */
  summary: string;
}

/**
 * A test keeps only the worst stretch that it has seen, so the cutoff can wait until the length of the run is known.
 * Chunk boundaries never change the result.
 */
export interface HealthTest {
  push(chunk: Symbols): void;
  /** Judges all that was pushed. Each call spends its own budget. */
  judge(claim: HealthClaim): HealthResult;
}

interface Evidence extends Pick<HealthResult, 'test' | 'title' | 'cutoff' | 'worst'> {
  samples: number;
  minimumSamples: number;
  /** The worst stretch in words. */
  finding: string;
}

export function checkClaim({ minEntropy, falseAlarmBudget }: HealthClaim): void {
  if (!(minEntropy >= 0 && minEntropy <= 32)) throw invalidArgument('minEntropy', 'from 0 to 32', minEntropy);
  if (!(falseAlarmBudget > 0 && falseAlarmBudget < 1)) {
    throw invalidArgument('falseAlarmBudget', 'between 0 and 1', falseAlarmBudget);
  }
}

export function conclude({ samples, minimumSamples, finding, ...shown }: Evidence): HealthResult {
  const { cutoff, worst } = shown;
  if (cutoff === null) {
    return { ...shown, status: 'skipped', samplesNeeded: null, summary: 'The claimed entropy is too low to test.' };
  }
  const failed = worst.count >= cutoff;
  if (!failed && samples < minimumSamples) {
    return { ...shown, status: 'skipped', samplesNeeded: minimumSamples, summary: `Needs ${minimumSamples} samples.` };
  }
  const summary = `${finding}, from sample ${figure(worst.start)}; the cutoff is ${cutoff}.`;
  return { ...shown, status: failed ? 'fail' : 'pass', samplesNeeded: null, summary };
}
