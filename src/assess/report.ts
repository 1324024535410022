// The report of an assessment: plain JSON, and a function of the samples and the options alone.
import type { Verdict } from '../audit/check.ts';
import type { Estimates } from '../audit/stages/sp800-90b/tasks.ts';
import type { Prediction } from '../credit/credit.ts';
import type { SourceDescription } from '../sources/samples.ts';
import type { Ais31Result } from './ais31.ts';
import type { Conditioning } from './conditioner.ts';
import type { HealthCutoffs } from './health-cutoffs.ts';
import type { IidSection } from './iid-track.ts';
import type { NistFile } from './nist-files.ts';
import type { RestartSection } from './restart-test.ts';

/** Rises when a field is removed or changes its meaning. */
export const ASSESSMENT_FORMAT_VERSION = 1;

/** Entropy is min-entropy in bits per sample. A section is present if its option was given. */
export interface Findings {
  /** The final figure: the least of the estimates and the claim, or 0 if the restart test failed. Null without an estimate. */
  assessed: number | null;
  /** `iid` only if that was asked for and its tests passed. */
  track: 'iid' | 'non-iid';
  claim: number | null;
  /** The standard's H_I: the least of the claim and of the estimates for the samples in sequence. */
  initial: number | null;
  input: SourceDescription & { samples: number };
  /** For the samples in sequence. The IID track has only the most common value. */
  estimates: Estimates;
  /** What neurand's own predictors leave. It is no part of the standard, and never changes `assessed`. */
  predictors?: Prediction;
  iid?: IidSection;
  restart?: RestartSection;
  /** Like `healthCutoffs`, it is left out when there is no entropy to work with. */
  conditioning?: Conditioning;
  healthCutoffs?: HealthCutoffs[];
  ais31?: Ais31Result;
  nistFiles?: NistFile[];
  /** Each capture or test that had less data than its standard asks for, as a clause. */
  shortfalls: string[];
}

export interface AssessmentReport extends Findings {
  formatVersion: number;
  verdict: Verdict;
  /** The verdict as one sentence, without its first word. */
  reason: string;
  /** Set when the predictors leave less than the standard's figure. */
  warning: string | null;
}
