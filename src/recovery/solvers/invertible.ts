// Recovers generators whose state follows from whole words.
import type { InvertibleStructure } from '../../sources/classic/family.ts';
import type { Clue } from '../../sources/classic/methods.ts';
import {
  type Demand,
  headClues,
  isSpan,
  type Problem,
  type Solution,
  type Solver,
  showsWholeWords,
  wholeWordsOf,
} from './solver.ts';

export function invertibleSolver({
  leastWords,
  mostWords,
  leastStateBits,
  guessedBits,
  invert,
}: InvertibleStructure): Solver {
  const isNarrow = (clue: Clue): boolean =>
    isSpan(clue) && clue.at === 0 && clue.high - clue.low < 2 ** (guessedBits ?? 0);
  const demand = { stateBits: leastStateBits, least: leastWords, most: mostWords };
  return {
    demand(sample: Clue[][]): Demand | undefined {
      if (guessedBits !== undefined) return sample[0].some(isNarrow) ? demand : undefined;
      return showsWholeWords(sample) ? demand : undefined;
    },
    *solve(problem: Problem): Iterable<Solution> {
      const clues = headClues(problem);
      const words = wholeWordsOf(clues);
      if (words.length >= leastWords) return yield* invert(words);
      for (const { low, high } of guessedBits === undefined ? [] : clues.filter(isSpan).filter(isNarrow)) {
        for (let word = low; word <= high; word++) yield* invert([word]);
      }
    },
  };
}
