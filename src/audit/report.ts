// The report: plain JSON, and a function of the samples and the options alone. It holds no time and no file name.

import type { Effort } from '../predictors/predictor.ts';
import type { SourceDescription } from '../sources/samples.ts';
import type { ModelInfo } from '../wire/contract.ts';
import type { Fault } from './causes/fault.ts';
import type { Check, Verdict } from './check.ts';
import type { Pictures } from './pictures/index.ts';
import type { StageName, StageSections } from './stages/registry.ts';
import type { Unreached } from './stages/stage.ts';

/** Rises when a field is removed or changes its meaning. */
export const REPORT_FORMAT_VERSION = 1;

/** How hard an audit looked. */
export interface Coverage {
  effort: Effort;
  /** The stages that `only` left out. */
  leftOut: StageName[];
  /** The stages that ran. One that does not apply to the source reads nothing. */
  stages: { stage: StageName; samplesRead: number }[];
  outOfReach: (Unreached & { stage: StageName })[];
  /** Present when the input was not read to its end. */
  stoppedBy?: 'failure' | 'request';
}

/** A stage that did not run, or does not apply, adds no section. */
export interface AuditReport extends StageSections {
  formatVersion: number;
  verdict: Verdict;
  /** The verdict's reason, as a clause. */
  reason: string;
  /** The verdict, its reason, and how the input was read. */
  summary: string;
  /** The size at which an inconclusive audit would reach a verdict. */
  samplesNeeded: number | null;
  coverage: Coverage;
  /** A perfect source fails with at most this probability. */
  falseAlarmBudget: number;
  input: SourceDescription & { samples: number };
  /** A served model has no label here, since its label would give away the seed. */
  model?: ModelInfo & { label?: string };
  checks: (Check & { stage: StageName | 'input' })[];
  /** The faults that the first samples show. Present when the audit failed. */
  diagnosis?: Fault[];
  /** Present when asked for. */
  pictures?: Pictures;
}

/** Release 0.1 wrote neither `reason` nor `coverage`. */
export type StoredReport = Omit<AuditReport, 'reason' | 'coverage'> & Partial<AuditReport>;
