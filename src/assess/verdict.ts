import { counted } from '../audit/wording.ts';
import { STANDARD_SAMPLES } from '../battery/sp800-90b/dataset.ts';
import { claimable } from '../credit/claim.ts';
import type { AssessmentReport, Findings } from './report.ts';

export const TRACK_TITLES: Record<Findings['track'], string> = { iid: 'IID track', 'non-iid': 'non-IID track' };

type Conclusion = Pick<AssessmentReport, 'verdict' | 'reason' | 'warning'>;

/** The entropy that it is safe to rely on: the final figure, or what the predictors leave if that is less. */
export function creditOf({ assessed, predictors }: Pick<Findings, 'assessed' | 'predictors'>): number {
  return Math.min(assessed ?? 0, predictors?.bitsLeft ?? Infinity);
}

function warningOf({ assessed, predictors }: Findings): string | null {
  if (!predictors || !assessed || predictors.bitsLeft >= assessed) return null;
  const { bitsLeft, isDeterministic, reason } = predictors;
  const finding = isDeterministic
    ? `The signal is deterministic: ${reason}. Credit it with no entropy.`
    : `Our predictors leave only ${bitsLeft.toFixed(3)} bits a sample: ${reason}. Claim no more than ${claimable(bitsLeft)}.`;
  return `The standard's figure is too high. ${finding}`;
}

function unsupportedClaim(findings: Findings): string | undefined {
  const { initial, claim } = findings;
  const credit = creditOf(findings);
  if (claim === null || initial === null || claim <= credit) return undefined;
  return `the data support ${counted(claimable(credit), 'bit')} a sample, not the ${claim} claimed`;
}

/** The gravest first. */
function faultOf(findings: Findings): string | undefined {
  const { assessed, initial, input, iid, restart, ais31 } = findings;
  if (restart?.passed === false) return `the restart test failed, so no entropy is awarded: ${restart.reason}`;
  if (iid?.passed === false) return `the samples are not IID: ${iid.reason}`;
  if (initial === 0) return 'the samples hold no entropy';
  if (ais31?.passed === false) return "both trials of AIS 31's tests failed";
  // The standard's estimates run low on a short capture, and may fall below a true claim. A predictor's win is no such luck.
  const mayRise = input.samples < STANDARD_SAMPLES && assessed !== 0 && warningOf(findings) === null;
  return mayRise ? undefined : unsupportedClaim(findings);
}

export function conclude(findings: Findings): Conclusion {
  const { assessed, track, shortfalls } = findings;
  const [fault, warning] = [faultOf(findings), warningOf(findings)];
  if (fault) return { verdict: 'fail', reason: fault, warning };
  if (shortfalls.length > 0) {
    const clauses = shortfalls.concat(unsupportedClaim(findings) ?? []);
    return { verdict: 'inconclusive', reason: `too little data: ${clauses.join('; ')}`, warning };
  }
  const reason = `${assessed?.toFixed(3)} bits of min-entropy a sample, on SP 800-90B's ${TRACK_TITLES[track]}`;
  return { verdict: 'pass', reason, warning };
}
