// Recovers glibc's rand(): x[n] = x[n - short] + x[n - long] mod 2^32, whose outputs drop the lowest bit of x.
import { range } from '../../math/numbers.ts';
import { wrap } from '../../predictors/algebraic/lanes.ts';
import { type AdditiveStructure, wordsOf } from '../../sources/classic/family.ts';
import { additiveSequence } from '../../sources/classic/lagged-fibonacci.ts';
import type { Clue, Residue, Span } from '../../sources/classic/methods.ts';
import { figure } from '../../sources/figures.ts';
import { eliminate } from './elimination.ts';
import { Lattice } from './lattice.ts';
import { type Demand, isSpan, type Problem, type Solution, type Solver } from './solver.ts';

const WORD: number = 2 ** 32;
const OUTPUT: number = 2 ** 31;
/** The bits that each known wrap tells about the state: the logarithm of the recurrence's Mahler measure. */
const BITS_PER_WRAP = 0.46;
const WORDS_PER_ROUND = 96;
const MOST_DRAWS = 3000;

/** Each word is `known[n]` plus a multiple of `step`, and lies within `width / 2` of `centres[n]`. */
interface Knowledge {
  known: number[];
  step: number;
  centres: number[];
  width: number;
  /** 1 where the sum passed 2^32. */
  wraps: number[];
}

/** The spans that hold one output, and so two words, are remainders by the outputs' whole range. */
function asResidue(clue: Clue): Clue {
  if (!isSpan(clue) || clue.high - clue.low > 1n) return clue;
  return { at: clue.at, shift: 1, modulus: BigInt(OUTPUT), remainder: clue.low >> 1n };
}

/** How many values a clue could have had. */
function levelsOf(clue: Clue): number {
  return isSpan(clue) ? WORD / Number(clue.high - clue.low + 1n) : Number(clue.modulus);
}

export function additiveSolver({ short, long }: AdditiveStructure): Solver {
  /** The carries from the dropped bit, and the wraps, that could give output n from the two that it is the sum of. */
  function explain(clueAt: (index: number) => Clue, index: number): { carry: number; wrapped: number }[] {
    const terms = [index, index - short, index - long].map(clueAt);
    if (terms.every(isSpan)) {
      const [sum, recent, old] = terms;
      const [least, most] = [Number(recent.low + old.low - sum.high), Number(recent.high + old.high - sum.low)];
      return [0, 1]
        .filter((wrapped) => least <= wrapped * WORD && wrapped * WORD <= most)
        .map((wrapped) => ({ carry: 0, wrapped }));
    }
    const [sum, recent, old] = terms as Residue[];
    const excess = Number(sum.remainder - recent.remainder - old.remainder);
    const cases = [0, 1].flatMap((carry) => [0, 1].map((wrapped) => ({ carry, wrapped })));
    return cases.filter(({ carry, wrapped }) => wrap(excess - carry + wrapped * OUTPUT, Number(sum.modulus)) === 0);
  }

  /** The dropped bits follow the recurrence over GF(2), and a carry shows that both of its two were 1. */
  function droppedBits(count: number, carries: number[]): number[] | 'contradiction' | 'undetermined' {
    const masks = range(long).map((bit) => 1 << bit);
    for (let index = long; index < count; index++) masks.push(masks[index - short] ^ masks[index - long]);
    const equations = carries.flatMap((index) => [short, long].map((lag) => ({ mask: masks[index - lag], parity: 1 })));
    const solved = eliminate({ unknowns: long, equations, fill: ({ mask }, row, start) => row.set([mask], start) });
    if (!solved?.isDetermined) return solved ? 'undetermined' : 'contradiction';
    const [first] = solved.words;
    const words = additiveSequence(
      range(long).map((bit) => first >>> bit),
      short,
    );
    return masks.map(() => words() & 1);
  }

  /**
   * With every wrap known, the words solve a recurrence over the integers. Its solutions form a lattice whose points
   * draw apart as they get longer, until only one stays near the centres. They are lengthened a little at a time, and
   * reduced in between, which keeps every number exact in a double. Returns the first words.
   */
  function followWraps({ known, step, centres, width, wraps }: Knowledge): number[] | undefined {
    const lengthen = (row: ArrayLike<number>, length: number, wrapUnit: number): Float64Array => {
      const longer = new Float64Array(length);
      longer.set(row);
      for (let at = row.length; at < length; at++)
        longer[at] = longer[at - short] + longer[at - long] - wraps[at] * wrapUnit;
      return longer;
    };
    let basis: Float64Array[] = range(long).map((row) =>
      Float64Array.from(range(long), (at) => (at === row ? step : 0)),
    );
    let words: Float64Array = Float64Array.from(known.slice(0, long));
    while (words.length < centres.length) {
      const length = Math.min(centres.length, words.length + WORDS_PER_ROUND);
      const lattice = new Lattice(basis.map((row) => lengthen(row, length, 0)));
      const longer = lengthen(words, length, WORD);
      lattice.search(
        longer.map((word, at) => centres[at] - word),
        Number.POSITIVE_INFINITY,
        (weights) => {
          words = longer.map((word, at) => word + lattice.coordinate(weights, at));
          return true;
        },
      );
      if (lattice.leastSpacing > 2.5 * width) return [...words.subarray(0, long)];
      basis = lattice.basis;
    }
    return undefined;
  }

  function solve(problem: Problem): Solution[] {
    const clues: Clue[] = [];
    const cases: ReturnType<typeof explain>[] = range(long).map(() => []);
    for (let index = 0; index < problem.head; index++) {
      const [clue] = problem.cluesOf(index).map(asResidue);
      if (!clue || isSpan(clue) !== isSpan(clues[0] ?? clue)) return [];
      clues.push(clue);
      if (index >= long && cases.push(explain((at) => clues[at], index)) && cases[index].length === 0) return [];
    }
    const levels = Math.max(...clues.map(levelsOf));
    const solved = (first: number[]): Solution[] => [
      {
        stateBits: 32 * long,
        open: () =>
          wordsOf(
            additiveSequence(
              first.map((word) => word >>> 0),
              short,
            ),
          ),
      },
    ];
    // Any of up to four outputs obeys the rule, which leaves two bits a draw unexplained.
    const recognised = (needed: number): Solution[] => [
      {
        stateBits: long * Math.log2(levels) + 2 * (clues.length - long),
        obedientDraws: clues.length,
        checkedBits: (clues.length - long) * (Math.log2(Math.min(...clues.map(levelsOf))) - 2),
        caveat: `About ${figure(Math.max(needed, 100 * Math.ceil(clues.length / 90)))} draws would give the next values.`,
      },
    ];
    const viaWraps = (knowledge: Knowledge): Solution[] => {
      const first = followWraps(knowledge);
      return first
        ? solved(first)
        : recognised(100 * Math.ceil((long * (33 - Math.log2(levels))) / BITS_PER_WRAP / 100));
    };

    if (clues.every(isSpan)) {
      const centres = clues.map(({ low, high }: Span) => Number(low + high) / 2);
      const width = WORD / Math.min(...clues.map(levelsOf));
      return viaWraps({
        known: centres.map(Math.round),
        step: 1,
        centres,
        width,
        wraps: cases.map(([only]) => only?.wrapped),
      });
    }
    const carries = range(clues.length).filter(
      (index) => index >= long && cases[index].every(({ carry }) => carry === 1),
    );
    const dropped = droppedBits(clues.length, carries);
    if (dropped === 'contradiction') return [];
    if (dropped === 'undetermined') return recognised(300);
    const known = (clues as Residue[]).map(({ remainder }, index) => 2 * Number(remainder) + dropped[index]);
    // Wraps change no remainder by a power of two, so the bits above it do not matter.
    if (OUTPUT % levels === 0)
      return [{ ...solved(known.slice(0, long))[0], stateBits: long * (Math.log2(levels) + 1) }];
    const wraps = cases.map(
      (possible, index) =>
        possible.find(({ carry }) => carry === (dropped[index - short] & dropped[index - long]))?.wrapped ?? -1,
    );
    if (wraps.includes(-1, long)) return [];
    return viaWraps({ known, step: 2 * levels, centres: known.map(() => OUTPUT), width: WORD, wraps });
  }

  return {
    demand(sample: Clue[][]): Demand | undefined {
      if (!sample.every((clues) => clues.length === 1)) return undefined;
      const clue = asResidue(sample[0][0]);
      const levels = levelsOf(clue);
      // Wider spans do not show where the sum wrapped.
      if (isSpan(clue) && levels < 3.5) return undefined;
      const isClosed = !isSpan(clue) && OUTPUT % levels === 0;
      return {
        stateBits: long * Math.log2(levels),
        least: levels > 4 ? 2 * long : 8 * long,
        most: isClosed ? 12 * long : MOST_DRAWS,
      };
    },
    solve: (problem) => (problem.wordsPerDraw === 1 ? solve(problem) : []),
  };
}
