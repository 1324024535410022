import { claimable } from '../credit/claim.ts';
import type { AssessmentReport, Findings } from './report.ts';

type Conclusion = Pick<AssessmentReport, 'verdict' | 'reason' | 'warning'>;

function warningOf({ assessed, predictors }: Findings): string | null {
  if (!predictors || !assessed || predictors.bitsLeft >= assessed) return null;
  const { bitsLeft, isDeterministic, reason } = predictors;
  const finding = isDeterministic
    ? `The signal is deterministic: ${reason}. Credit it with no entropy.`
    : `Our predictors leave only ${bitsLeft.toFixed(3)} bits a sample: ${reason}. Claim no more than ${claimable(bitsLeft)}.`;
  return `The standard's figure is too high. ${finding}`;
}

function faultsOf({ assessed, initial, claim, iid, restart, ais31, predictors }: Findings): (string | false)[] {
  const supported = Math.min(assessed ?? Infinity, predictors?.bitsLeft ?? Infinity);
  return [
    restart?.passed === false && `the restart test failed, so no entropy is awarded: ${restart.reason}`,
    iid?.passed === false && `the samples are not IID: ${iid.reason}`,
    initial === 0 && 'the samples hold no entropy',
    ais31?.passed === false && "both trials of AIS 31's tests failed",
    claim !== null &&
      supported > 0 &&
      claim > supported &&
      `the data support ${claimable(supported)} bits, not the ${claim} claimed`,
    claim !== null && supported === 0 && `the data support no part of the ${claim} bits claimed`,
  ];
}

export function conclude(findings: Findings): Conclusion {
  const { assessed, track, shortfalls } = findings;
  const warning = warningOf(findings);
  const fault = faultsOf(findings).find((fault) => fault !== false);
  const figure = `${assessed?.toFixed(3)} bits of min-entropy a sample, on SP 800-90B's ${track === 'iid' ? 'IID' : 'non-IID'} track`;
  if (fault) return { verdict: 'fail', reason: fault, warning };
  if (shortfalls.length > 0)
    return { verdict: 'inconclusive', reason: `too little data: ${shortfalls.join('; ')}`, warning };
  return { verdict: 'pass', reason: figure, warning };
}
