// What an audited source may be credited with, and whether that covers its claim.
import { claimable, refuteClaim } from '../../../credit/claim.ts';
import { bestPrediction, type Prediction } from '../../../credit/credit.ts';
import type { Symbols } from '../../../sources/samples.ts';
import type { Check } from '../../check.ts';
import { counted } from '../../wording.ts';
import { predictors } from '../predictors/index.ts';
import { recovery } from '../recovery/index.ts';
import type { Question, StageContext } from '../stage.ts';
import { isClearlyLow } from './control.ts';
import { attackAll, type Estimates, examine, findGenerator } from './tasks.ts';

export interface Credit extends Prediction {
  /** The lesser of the estimate and of what the predictors leave. */
  bits: number;
}

interface Judgement {
  credit?: Credit;
  /** One if there is a claim. */
  claimChecks: Check[];
}

function claimCheck(
  claim: number,
  bits: number,
  { pValue, reason }: ReturnType<typeof refuteClaim>,
  budget: number,
): Check {
  const check = { name: 'Entropy claim', pValue, budget, cause: null, samplesNeeded: null };
  const claimed = `the claim of ${counted(claim, 'bit')} a sample`;
  if (pValue <= budget)
    return { ...check, outcome: 'fail', finding: reason, cause: `${reason}, which refutes ${claimed}` };
  const supported = `the ${claimable(bits)} that the data support`;
  if (claim <= bits) return { ...check, outcome: 'pass', finding: `${claimed} is within ${supported}` };
  return { ...check, outcome: 'undecided', finding: `${claimed} is above ${supported}, though they do not refute it` };
}

/** There is no credit for a source that claims none and looks conditioned: its estimates only inform. */
export async function judgeCredit(
  head: Symbols,
  { assessed, control, bitsPerSample }: Estimates,
  { description, options: { claim, effort }, run }: StageContext<{ claim?: number }>,
  { budget, sectionsOf }: Question,
): Promise<Judgement> {
  const [attacked, recovered] = await Promise.all([sectionsOf(predictors), sectionsOf(recovery)]);
  const isBroken = recovered?.recovery || attacked?.predictors?.some(({ broken }) => broken);
  const looksRaw = isClearlyLow(assessed ?? 0, control) || description.bitsPerSample > bitsPerSample;
  if (claim === undefined && !looksRaw && !isBroken) return { claimChecks: [] };

  // A claim must face the predictors and state recovery even when their stages are left out.
  const [evidence, attacks, generator] = await Promise.all([
    examine(head, description, run),
    attacked?.predictors ?? (claim === undefined ? [] : attackAll(head, description, effort, run)),
    recovered || claim === undefined ? recovered?.recovery?.generator : findGenerator(head, description, run),
  ]);
  const prediction = bestPrediction(evidence, attacks, generator);
  const bits = Math.min(assessed ?? 0, prediction.bitsLeft);
  return {
    credit: { bits, ...prediction },
    claimChecks: claim === undefined ? [] : [claimCheck(claim, bits, refuteClaim(claim, evidence, attacks), budget)],
  };
}
