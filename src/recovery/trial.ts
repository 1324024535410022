// Tries one hypothesis on a list: solves for the state from the first values, and replays the list from it.
//
// The evidence is a count. A generator with s bits of state can write at most 2^s lists, and a perfect source writes
// any one list of n values with a chance of at most 2^(-n b), where b is the notation's bits a value. So it writes one
// of them with a chance of at most 2^(s - n b), however the state was found.
import type { Clue } from '../sources/classic/methods.ts';
import type { Hypothesis } from './hypothesis.ts';
import type { ValueList } from './notations/notation.ts';
import type { Problem, Solution, Solver } from './solvers/solver.ts';

export interface Match {
  /** A perfect source fits this one hypothesis so well with a chance of at most 2^-evidenceBits. */
  evidenceBits: number;
  /** Completes "The values are ...". */
  notation: string;
  /** Values `first` up to `end` follow the generator, and the state came from those before `solvedEnd`. */
  first: number;
  solvedEnd: number;
  end: number;
  /** Writes the values that follow the list. Missing unless the state is known and the list follows it to its end. */
  next?: () => string;
  /** Set if the values are the generator's, but too few to fix its state. */
  isPartial: boolean;
  constants?: string;
  caveat?: string;
}

export interface Trial {
  /** The length of list that settles this hypothesis either way. Infinite if none does. */
  valuesNeeded: number;
  matches: Iterable<Match>;
}

/** Enough that a state which fits the other values by accident is caught, if the list can spare them. */
const HELD_BACK_BITS = 32;
const MOST_HELD_BACK_SHARE = 0.05;
const SAMPLED_DRAWS = 36;
const MOST_STARTS = 8;
/** A hypothesis is out of reach if unseen rejections spoil its clues more often than this. */
const MOST_SPOILED = 0.9;

/** A stuck source can look like a generator in its zero state, so the values must vary as a generator's would. */
function isVaried(list: ValueList, first: number, end: number, valueBits: number): boolean {
  const count = Math.min(end - first, 256);
  const distinct = new Set(Array.from({ length: count }, (_, index) => list.at(first + index))).size;
  return distinct > 1 && distinct >= Math.min(count, 2 ** valueBits) / 4;
}

function judge(
  list: ValueList,
  hypothesis: Hypothesis,
  solution: Solution,
  first: number,
  head: number,
): Match | undefined {
  const { drawsPerValue, valueBits, spentBits, label } = hypothesis.notation;
  const { stateBits, open, obedientDraws = 0, isPartial = !open, constants, caveat } = solution;
  const replay = open && hypothesis.replay(open);
  let end = first + Math.floor(obedientDraws / drawsPerValue);
  while (replay && end < list.length && replay.agree(list.at(end) as string, replay.write())) end++;
  const evidenceBits = Math.min((end - first) * valueBits - stateBits, solution.checkedBits ?? Infinity) - spentBits;
  if (!(evidenceBits > 0) || !isVaried(list, first, end, valueBits)) return undefined;
  const solvedEnd = Math.min(end, first + Math.ceil(head / drawsPerValue));
  const next = end === list.length && !isPartial ? replay?.write : undefined;
  return {
    evidenceBits,
    notation: replay?.notation ?? label,
    first,
    solvedEnd,
    end,
    next,
    isPartial,
    constants,
    caveat,
  };
}

/** `wantedBits` is the evidence that a match must have to count. */
export function tryHypothesis(list: ValueList, hypothesis: Hypothesis, solver: Solver, wantedBits: number): Trial {
  const { drawsPerValue, drawCount, valueBits, spentBits } = hypothesis.notation;
  const { wordsPerDraw, rejectionChance = 0 } = hypothesis.method;
  const sample = Array.from({ length: Math.min(drawCount, SAMPLED_DRAWS) }, (_, draw) => hypothesis.cluesOf(draw));
  if (sample.length === 0 || sample.includes(undefined)) return { valuesNeeded: 0, matches: [] };
  const demand = solver.demand(sample as Clue[][], rejectionChance);
  const spoiled = (draws: number): number => 1 - (1 - rejectionChance) ** draws;
  if (!demand || (!demand.findsRejections && spoiled(demand.least) > MOST_SPOILED)) {
    return { valuesNeeded: Number.POSITIVE_INFINITY, matches: [] };
  }

  const heldBack = Math.max(1, Math.floor(Math.min(HELD_BACK_BITS / valueBits, MOST_HELD_BACK_SHARE * list.length)));
  const visible = Math.min(drawCount, Math.floor((list.length - heldBack) * drawsPerValue));
  const valuesNeeded = Math.max(
    Math.ceil(demand.least / drawsPerValue) + heldBack,
    Math.ceil((demand.stateBits + spentBits + wantedBits) / valueBits),
  );
  if (list.length < valuesNeeded || visible < demand.least) {
    return { valuesNeeded: Math.max(valuesNeeded, list.length + 1), matches: [] };
  }

  // A rejection among the solved draws spoils them, so solve from few, and try again further on.
  const mayBeSpoiled = !demand.findsRejections && spoiled(demand.most) > 0.002 && Number.isInteger(drawsPerValue);
  const head = Math.min(visible, mayBeSpoiled ? Math.ceil((3 * demand.least + demand.most) / 4) : demand.most);
  const step = Math.ceil(head / 2 / drawsPerValue);
  const starts = mayBeSpoiled ? Math.min(MOST_STARTS, 1 + Math.floor((visible - head) / (step * drawsPerValue))) : 1;
  function* matches(): Iterable<Match> {
    for (let first = 0; first < starts * step; first += step) {
      const skipped = first * drawsPerValue;
      const problem: Problem = {
        head,
        visibleDraws: visible - skipped,
        totalDraws: (list.length - first) * drawsPerValue,
        wordsPerDraw,
        rejectionChance,
        cluesOf: (draw) =>
          (hypothesis.cluesOf(skipped + draw) ?? []).map((clue) => ({ ...clue, at: clue.at + draw * wordsPerDraw })),
      };
      for (const solution of solver.solve(problem)) {
        const match = judge(
          list,
          hypothesis,
          { ...solution, stateBits: solution.stateBits + Math.log2(starts) },
          first,
          head,
        );
        if (match) yield match;
      }
    }
  }
  return { valuesNeeded, matches: matches() };
}
