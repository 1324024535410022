// Recovers a Mersenne Twister: from whole words by undoing their tempering, and from parts of words by elimination.
import { inverseModulo } from '../../math/integers.ts';
import { range } from '../../math/numbers.ts';
import { type TwisterStructure, wordsOf } from '../../sources/classic/family.ts';
import { mersenneTwister, temper, twisterFrom, untemper } from '../../sources/classic/mersenne-twister.ts';
import type { Clue, Words } from '../../sources/classic/methods.ts';
import { eliminate } from './elimination.ts';
import { breaksRecurrence, characteristicLags, type Equation, equationsOf } from './equations.ts';
import { demandDespiteRejections, recogniseDespiteRejections } from './rejections.ts';
import {
  type Demand,
  demandForBits,
  headClues,
  isSpan,
  type Problem,
  type Solution,
  type Solver,
  showsWholeWords,
  wholeWordsOf,
} from './solver.ts';

/** One word meets the equations of at most eight neighbouring spans. */
const SPAN_SLACK_BITS = 3;

const equationsIn = (clue: Clue): Equation[] => equationsOf(clue, 32);

type RowWriter = (equation: Equation, row: Int32Array, start: number) => void;

/** Writes an equation in terms of the first `stateSize` words of the state, by running the recurrence backwards. */
function rowWriter(structure: TwisterStructure, wordCount: number): RowWriter {
  const { stateSize, shiftSize, maskBits, xorMask } = structure;
  const lowerMask = 2 ** maskBits - 1;
  const gap = stateSize - shiftSize;
  /** The bits of a state word that this bit of its output is the XOR of. */
  const sourcesOf = (bit: number): number =>
    range(32).reduce((mask, from) => mask | (((temper(structure, 1 << from) >>> bit) & 1) << from), 0);

  /**
   * Element `stateSize + d` of `masks` says which bits of the word d places back reach the equation, and that of
   * `joins` which bits of the two words that the recurrence joins to make that word. Neither depends on its position.
   */
  function trace(mask: number): { masks: Int32Array; joins: Int32Array } {
    const [masks, joins] = [0, 1].map(() => new Int32Array(stateSize + wordCount));
    for (let at = stateSize; at < masks.length; at++) {
      const passedOn = masks[at - gap] ^ (joins[at - stateSize + 1] & lowerMask) ^ (joins[at - stateSize] & ~lowerMask);
      masks[at] = at === stateSize ? mask : passedOn;
      let parity = masks[at] & xorMask;
      for (let shift = 16; shift > 0; shift >>= 1) parity ^= parity >>> shift;
      joins[at] = (masks[at] << 1) | (parity & 1);
    }
    return { masks, joins };
  }

  const traces: ReturnType<typeof trace>[] = [];
  return ({ at, bit, isPair }, row, start) => {
    const key = 2 * bit + Number(isPair);
    traces[key] ??= trace(sourcesOf(bit) ^ (isPair ? sourcesOf(bit + 1) : 0));
    const { masks, joins } = traces[key];
    if (at < stateSize) {
      row[start + at] = masks[stateSize];
      return;
    }
    row[start] = joins[at] & ~lowerMask;
    for (let word = 1; word < stateSize; word++) {
      const joined = (joins[at - word + 1] & lowerMask) ^ (joins[at - word] & ~lowerMask);
      row[start + word] = word < shiftSize ? joined : joined ^ masks[at - word + shiftSize];
    }
  };
}

/**
 * Apart from one bit, the recurrence ties word i only to the words i + 396 and i + 623. Taking the words in the order
 * of i / 396 mod 623 keeps tied words together, so values from another generator soon contradict each other.
 */
function* tiedWordsFirst({ stateSize, shiftSize }: TwisterStructure, clues: Clue[]): Iterable<Equation> {
  const cycle = stateSize - 1;
  const factor = Number(inverseModulo(BigInt(shiftSize - 1), BigInt(cycle)));
  for (const clue of clues.sort((a, b) => ((a.at * factor) % cycle) - ((b.at * factor) % cycle)))
    yield* equationsIn(clue);
}

export function twisterSolver(structure: TwisterStructure): Solver {
  const { stateSize, maskBits } = structure;
  const stateBits = 32 * stateSize - maskBits;
  let lags: number[] | undefined;

  function isRuledOutByRecurrence(problem: Problem): boolean {
    const { visibleDraws, head, rejectionChance } = problem;
    // Few draws are needed where each shows many bits, and elimination then finds a contradiction just as soon.
    if (visibleDraws <= stateBits || 20 * head < stateBits || rejectionChance * stateBits > 0.01) return false;
    lags ??= characteristicLags(wordsOf(mersenneTwister(structure, 1)), stateBits);
    return breaksRecurrence(problem, lags, equationsIn);
  }

  /** The unknowns start a word early. Only that word's top bit matters, so no clue rests on a bit that is left open. */
  function solveParts(problem: Problem, clues: Clue[]): Solution[] {
    const equations = tiedWordsFirst(
      structure,
      clues.map((clue) => ({ ...clue, at: clue.at + 1 })),
    );
    const fill = rowWriter(structure, problem.head * problem.wordsPerDraw + 1);
    const solved = eliminate({ unknowns: 32 * stateSize, fullRank: stateBits, equations, fill });
    if (!solved) return [];
    const state = solved.words;
    function open(): Words {
      const words = wordsOf(twisterFrom(structure, state));
      words();
      return words;
    }
    if (solved.isDetermined) return [{ stateBits, open }];
    // A span's equations do not pin its value, so a state that is partly open may write a neighbouring one.
    const recognised = {
      stateBits: stateBits + SPAN_SLACK_BITS * problem.head,
      obedientDraws: problem.head,
      checkedBits: clues.flatMap(equationsIn).length - clues.length - stateBits,
    };
    return [{ stateBits, open, isPartial: true }, ...(clues.every(isSpan) ? [recognised] : [])];
  }

  return {
    demand(sample: Clue[][], rejectionChance: number): Demand | undefined {
      const despiteRejections = demandDespiteRejections(structure, sample[0], rejectionChance);
      if (despiteRejections) return despiteRejections;
      const wholeDraws = Math.ceil(stateSize / sample[0].length);
      if (showsWholeWords(sample)) return { stateBits, least: wholeDraws, most: wholeDraws };
      // Equations on neighbouring words repeat each other, so that up to twice the state's bits are needed.
      return demandForBits(sample, (clue) => equationsIn(clue).length, {
        stateBits,
        least: stateBits + 200,
        most: 2 * stateBits,
      });
    },
    solve(problem: Problem): Solution[] {
      if (demandDespiteRejections(structure, problem.cluesOf(0), problem.rejectionChance)) {
        return recogniseDespiteRejections(structure, problem);
      }
      if (isRuledOutByRecurrence(problem)) return [];
      const clues = headClues(problem);
      const words = wholeWordsOf(clues).slice(0, stateSize);
      if (words.length < stateSize) return solveParts(problem, clues);
      const state = words.map((word) => untemper(structure, word));
      return [{ stateBits: 32 * stateSize, open: () => wordsOf(twisterFrom(structure, state)) }];
    },
  };
}
