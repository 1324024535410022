import type { Score } from '../predictors/score.ts';
import { percent } from '../sources/figures.ts';
import type { Evidence } from './evidence.ts';

/** How a forecaster, or one of the audit's predictors, did on samples that it had not seen. */
export type Guesser = Pick<Score, 'part' | 'samples' | 'trials' | 'accuracy' | 'baseline' | 'pValue'> & {
  name: string;
};

export function unguessedBits({ part }: Guesser, { shape }: Evidence): number {
  return shape.bitsPerSample - part.bits;
}

export function describe(guesser: Guesser, evidence: Evidence): string {
  const { name, accuracy, part } = guesser;
  const guessed = unguessedBits(guesser, evidence) === 0 ? 'the whole sample' : `${part.bits} of its bits`;
  return `the ${name} predictor gets ${guessed} right in ${percent(accuracy)} of its guesses`;
}
