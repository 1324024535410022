// The report: plain JSON, and a function of the samples and the options alone. It holds no time and no file name.

import type { SourceDescription } from '../sources/samples.ts';
import type { ModelInfo } from '../wire/contract.ts';
import type { Check } from './check.ts';
import type { Fault } from './pictures/diagnosis.ts';
import type { Pictures } from './pictures/index.ts';
import type { StageName } from './stages/names.ts';
import type { PredictorResult } from './stages/predictors.ts';
import type { Sp80022Section } from './stages/sp800-22/index.ts';
import type { HealthSection, Sp80090bSection } from './stages/sp800-90b/index.ts';

/** Rises when a field is removed or changes its meaning. */
export const REPORT_FORMAT_VERSION = 1;

export type Verdict = 'pass' | 'fail' | 'inconclusive';

/** What the stages add to the report. A stage that did not run, or does not apply, adds nothing. */
export interface Sections {
  sp80022?: Sp80022Section;
  sp80090b?: Sp80090bSection;
  health?: HealthSection;
  /** Those that had enough data. */
  predictors?: PredictorResult[];
  /** The physical faults that the first samples show. Present when the audit failed. */
  diagnosis?: Fault[];
  /** Present when asked for. */
  pictures?: Pictures;
}

export interface AuditReport extends Sections {
  formatVersion: number;
  verdict: Verdict;
  /** The verdict as one sentence. */
  summary: string;
  /** The size at which an inconclusive audit would reach a verdict. */
  samplesNeeded: number | null;
  /** A perfect source fails with at most this probability. */
  falseAlarmBudget: number;
  input: SourceDescription & { samples: number };
  /** A served model has no label here, since its label would give away the seed. */
  model?: ModelInfo & { label?: string };
  checks: (Check & { stage: StageName | 'input' })[];
}
