import { invalidArgument } from '../core/error.ts';
import { ALGEBRAIC_PREDICTORS } from './algebraic/entries.ts';
import { DIFFERENCES } from './differences/entry.ts';
import { NEURAL_PREDICTORS } from './neural/entries.ts';
import { EFFORTS, type Effort, type PredictorEntry } from './predictor.ts';

export const PREDICTORS: PredictorEntry[] = [...ALGEBRAIC_PREDICTORS, DIFFERENCES, ...NEURAL_PREDICTORS];

export function findPredictor(name: string): PredictorEntry {
  const entry = PREDICTORS.find((candidate) => candidate.name === name);
  if (entry) return entry;
  throw invalidArgument('predictor', `one of ${PREDICTORS.map((known) => known.name).join(', ')}`, name);
}

/** The predictors that run when none is named. */
export function predictorsAt(effort: Effort): PredictorEntry[] {
  return PREDICTORS.filter(({ runsFrom }) => EFFORTS.indexOf(runsFrom) <= EFFORTS.indexOf(effort));
}
