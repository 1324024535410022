import { counted } from './wording.ts';

export type Verdict = 'pass' | 'fail' | 'inconclusive';

/** A check that is `undecided` keeps the audit from passing, and its finding is given as the reason. */
export const OUTCOMES = ['pass', 'fail', 'undecided', 'too-little-data', 'not-applicable'] as const;

export interface Check {
  name: string;
  outcome: (typeof OUTCOMES)[number];
  /** Conservative, and corrected for every look that the check takes. Null for a check that uses a cutoff. */
  pValue: number | null;
  /** Its share of the false-alarm budget. It fails when `pValue` is no larger. */
  budget: number;
  /** What was seen, or why nothing was. */
  finding: string;
  /** What a failure means, in plain words. Null unless it failed. */
  cause: string | null;
  /** Null unless it had too little data. */
  samplesNeeded: number | null;
  /** A failure that names the generator leads the verdict, holds at any width, and has no physical cause. */
  namesGenerator?: boolean;
}

/** One look at the data. A perfect source gives a `pValue` of x or less with probability at most x. */
export interface Look {
  pValue: number;
  finding: string;
  /** What it means if this look fails, completing "not random, because ...". */
  cause: string;
}

export interface CheckTerms {
  name: string;
  budget: number;
  samples: number;
  /** The size from which finding nothing counts as a pass. */
  samplesNeeded: number;
}

/** A count of fewer trials could miss a bias of 5 points. */
export const LEAST_TRIALS = 2500;

/** The most extreme of several looks, with Bonferroni's correction, which holds however they depend on each other. */
export function mostExtreme<Seen extends { pValue: number }>(looks: Seen[], lookCount: number = looks.length): Seen {
  const least = looks.reduce((best, look) => (look.pValue < best.pValue ? look : best));
  return { ...least, pValue: Math.min(1, least.pValue * lookCount) };
}

/** A sound p-value can fail a source at any size, but only enough data can pass one. */
export function judge({ pValue, finding, cause }: Look, { name, budget, samples, samplesNeeded }: CheckTerms): Check {
  const check: Check = { name, outcome: 'pass', pValue, budget, finding, cause: null, samplesNeeded: null };
  if (pValue <= budget) return { ...check, outcome: 'fail', cause };
  return samples < samplesNeeded ? lacksData(name, budget, samplesNeeded) : check;
}

export function notApplicable(name: string, budget: number, reason: string): Check {
  return { name, outcome: 'not-applicable', pValue: null, budget, finding: reason, cause: null, samplesNeeded: null };
}

export function lacksData(name: string, budget: number, samplesNeeded: number): Check {
  const finding = `needs ${counted(samplesNeeded, 'sample')}`;
  return { name, outcome: 'too-little-data', pValue: null, budget, finding, cause: null, samplesNeeded };
}

/** A sentence as part of another: without its capital and its full stop. */
export function asClause(sentence: string): string {
  return `${sentence[0].toLowerCase()}${sentence.slice(1, -1)}`;
}

export function withOutcome<Judged extends Pick<Check, 'outcome'>>(
  checks: Judged[],
  outcome: Check['outcome'],
): Judged[] {
  return checks.filter((check) => check.outcome === outcome);
}

/** The most telling first. Failures that no double can tell apart keep the order of the stages. */
export function failures<Judged extends Pick<Check, 'outcome' | 'pValue' | 'budget' | 'namesGenerator'>>(
  checks: Judged[],
): Judged[] {
  const rank = ({ pValue, budget, namesGenerator }: Judged): number => (namesGenerator ? -1 : (pValue ?? budget));
  return withOutcome(checks, 'fail').toSorted((a, b) => rank(a) - rank(b));
}
