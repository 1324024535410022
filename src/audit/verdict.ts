import { describeReading } from '../sources/describe.ts';
import { LEAST_CHANCE } from '../sources/samples.ts';
import { failures, type Verdict, withOutcome } from './check.ts';
import type { AuditReport } from './report.ts';
import { LONG_INPUT_STAGES } from './stages/registry.ts';
import { counted } from './wording.ts';

/** A pass needs this share of the checks that apply to the source to have had enough data. */
const QUORUM: number = 2 / 3;

/** A check that needs this many samples is made for long input, whichever stage it is in. */
const LONG_INPUT_SAMPLES = 1_000_000;

/** Fewer samples than this may not show that their values stop short of a whole width, as a die's do. */
const SAMPLES_TO_SHOW_RANGE = 500;

type Checks = AuditReport['checks'];
type Conclusion = Pick<AuditReport, 'verdict' | 'reason' | 'summary' | 'samplesNeeded'>;

/**
 * A short list keeps an inferred width until its own range is 1 / LEAST_CHANCE times likelier. So a failure that is
 * not stronger by that much may only say that the width is wrong.
 */
function mayRestOnWidth(
  { stage, pValue, budget, namesGenerator }: Checks[number],
  input: AuditReport['input'],
): boolean {
  const { inferred, bitsPerSample, alphabetSize, samples } = input;
  const isGuessed = inferred && bitsPerSample > 1 && alphabetSize === 2 ** bitsPerSample;
  const holdsAtAnyWidth = stage === 'input' || namesGenerator;
  return isGuessed && samples < SAMPLES_TO_SHOW_RANGE && !holdsAtAnyWidth && (pValue ?? budget) > budget * LEAST_CHANCE;
}

/** The checks that lack data and count against a pass. Those for long input do only if nothing else was chosen. */
function awaitedChecks(checks: Checks): Checks {
  const lacking = withOutcome(checks, 'too-little-data');
  const isForLongInput = ({ stage, samplesNeeded }: Checks[number]): boolean =>
    LONG_INPUT_STAGES.includes(stage) || Number(samplesNeeded) >= LONG_INPUT_SAMPLES;
  const hasOthers = [...lacking, ...withOutcome(checks, 'pass')].some((check) => !isForLongInput(check));
  return hasOthers ? lacking.filter((check) => !isForLongInput(check)) : lacking;
}

/** The summary always says this, since a stuck top bit looks like a narrower source. */
export function howItWasRead(input: AuditReport['input']): string {
  return `Read ${counted(input.samples, 'sample')} as ${describeReading(input)}.`;
}

export function conclude(checks: Checks, input: AuditReport['input']): Conclusion {
  const conclusion = (verdict: Verdict, reason: string, samplesNeeded: number | null = null): Conclusion => ({
    verdict,
    reason,
    summary: `${verdict.toUpperCase()}: ${reason}. ${howItWasRead(input)}`,
    samplesNeeded,
  });

  const failed = failures(checks);
  const worst = failed.find((check) => !mayRestOnWidth(check, input));
  if (worst) return conclusion('fail', `not random, because ${worst.cause}`);
  if (failed.length > 0) {
    const remedy = `give --bits, or at least ${SAMPLES_TO_SHOW_RANGE} samples`;
    const reason = `${failed[0].cause}, but so few samples leave their range in doubt; ${remedy}`;
    return conclusion('inconclusive', reason, SAMPLES_TO_SHOW_RANGE);
  }

  const [undecided] = withOutcome(checks, 'undecided');
  if (undecided) return conclusion('inconclusive', undecided.finding, undecided.samplesNeeded);

  const passed = withOutcome(checks, 'pass').length;
  const sizesNeeded = awaitedChecks(checks).map(({ samplesNeeded }) => Number(samplesNeeded));
  const applicable = passed + sizesNeeded.length;
  if (applicable === 0) return conclusion('inconclusive', 'none of the chosen checks applies to this source');

  const shortfall = Math.ceil(QUORUM * applicable) - passed;
  if (shortfall > 0) {
    const needed = sizesNeeded.toSorted((a, b) => a - b)[shortfall - 1];
    return conclusion('inconclusive', `too little data; a verdict needs ${counted(needed, 'sample')}`, needed);
  }
  const lacking = withOutcome(checks, 'too-little-data').length;
  const rest = lacking === 0 ? '' : `, and ${lacking} more would need a longer capture`;
  return conclusion('pass', `${counted(passed, 'check')} found no flaw${rest}`);
}
