// Recovers small generators that are linear over GF(2), by elimination.
import { range } from '../../math/numbers.ts';
import { inReversedBatches, type LinearStructure } from '../../sources/classic/family.ts';
import type { Clue, Words } from '../../sources/classic/methods.ts';
import { eliminate } from './elimination.ts';
import { breaksRecurrence, characteristicLags, type Equation, equationsOf } from './equations.ts';
import { demandForBits, headClues, isWholeWord, type Problem, type Solution, type Solver } from './solver.ts';

/** For each word, which bits of the state each of its bits is the XOR of. Found by running every one-bit state. */
function dependencies(structure: LinearStructure): (word: number) => Int32Array {
  const { stateBits, wordBits, linearBits = wordBits, open, unscramble = (word): bigint => word } = structure;
  const rowWords = stateBits / 32;
  const tables: Int32Array[] = [];
  let streams: Words[] | undefined;
  return (index) => {
    streams ??= range(stateBits).map((bit) => open(1n << BigInt(bit)));
    while (tables.length <= index) {
      const table = new Int32Array(wordBits * rowWords);
      streams.forEach((words, stateBit) => {
        const word = BigInt.asUintN(linearBits, unscramble(words()));
        for (let half = 0; half < linearBits; half += 32) {
          for (let bits = Number(BigInt.asIntN(32, word >> BigInt(half))); bits !== 0; bits &= bits - 1) {
            const bit = half + 31 - Math.clz32(bits & -bits);
            table[bit * rowWords + (stateBit >> 5)] |= 1 << (stateBit & 31);
          }
        }
      });
      tables.push(table);
    }
    return tables[index];
  };
}

export function linearSolver(structure: LinearStructure): Solver {
  const { stateBits, wordBits, linearBits = wordBits, open, unscramble, batches } = structure;
  const rowWords = stateBits / 32;
  const dependenciesOf = dependencies(structure);
  let lags: number[] | undefined;

  function equationsIn(clue: Clue): Equation[] {
    if (!isWholeWord(clue)) {
      const equations = unscramble ? [] : equationsOf(clue, wordBits);
      return linearBits === wordBits
        ? equations
        : equations.filter(({ bit, isPair }) => bit + Number(isPair) < linearBits);
    }
    if (linearBits === 1) return [{ at: clue.at, bit: 0, isPair: false, parity: Number(clue.low & 1n) }];
    const modulus = 1n << BigInt(linearBits);
    const remainder = (unscramble?.(clue.low) ?? clue.low) % modulus;
    return equationsOf({ at: clue.at, shift: 0, modulus, remainder }, wordBits);
  }

  /** `madeAt` says when the word that was handed out at some position was made. */
  function findState(equations: Equation[], madeAt: (at: number) => number): bigint | undefined {
    function fill({ at, bit, isPair }: Equation, words: Int32Array, start: number): void {
      const table = dependenciesOf(madeAt(at));
      for (let word = 0, from = bit * rowWords; word < rowWords; word++, from++) {
        words[start + word] = isPair ? table[from] ^ table[from + rowWords] : table[from];
      }
    }
    const solved = eliminate({ unknowns: stateBits, equations, fill });
    // No generator runs from the state 0, which only a stuck source fits.
    return solved?.words.reduceRight((state, word) => (state << 32n) | BigInt(word), 0n) || undefined;
  }

  /** The list may start anywhere in a batch. `served` is how many of that batch's words came before it. */
  function* solveBatches(problem: Problem, equations: Equation[]): Iterable<Solution> {
    const { size, wordsSinceSeeding } = batches as NonNullable<typeof batches>;
    const stateAfter = (served: number): bigint | undefined =>
      findState(equations, (at) => served + at + size - 1 - 2 * ((served + at) % size));
    const solution = (state: bigint, served: number): Solution => ({
      stateBits: stateBits + Math.log2(size),
      open(): Words {
        const words = inReversedBatches(open(state), size);
        for (let skipped = 0; skipped < served; skipped++) words();
        return words;
      },
    });

    // If the head lies within one batch, it fits every such start alike, so one of them speaks for all.
    const firstCrossing = Math.max(0, size + 1 - problem.head * problem.wordsPerDraw);
    const fitsWithin = firstCrossing > 0 && stateAfter(0) !== undefined;
    const fitting = range(size)
      .slice(fitsWithin ? 0 : firstCrossing)
      .flatMap((served) => {
        const state = stateAfter(served);
        return state === undefined ? [] : [{ served, state }];
      });
    // Batches are counted from the seeding, which settles what the list cannot.
    const made = fitting.length > 1 ? wordsSinceSeeding(fitting[0].state) : undefined;
    const isTraced = (served: number): boolean =>
      made !== undefined && (fitting[0].served - served - made) % size === 0;
    for (const { served, state } of fitting.sort((a, b) => Number(isTraced(b.served)) - Number(isTraced(a.served)))) {
      const endsInLaterBatch = served < firstCrossing && served + problem.totalDraws * problem.wordsPerDraw > size;
      const isSettled = fitting.length === 1 || isTraced(served) || endsInLaterBatch;
      const caveat = `The generator makes ${size} values at a time, and the list does not show where a batch ends. The next values hold only until then; a longer list settles it.`;
      yield { ...solution(state, served), caveat: isSettled ? undefined : caveat };
    }
  }

  return {
    demand: (sample) =>
      demandForBits(sample, (clue) => equationsIn(clue).length, {
        stateBits,
        least: stateBits + 12,
        most: 2 * stateBits + 96,
      }),
    *solve(problem: Problem): Iterable<Solution> {
      if (linearBits === 1) {
        lags ??= characteristicLags(open((1n << BigInt(stateBits)) / 7n), stateBits);
        if (breaksRecurrence(problem, lags, equationsIn)) return;
      }
      const equations = headClues(problem).flatMap(equationsIn);
      if (batches) return yield* solveBatches(problem, equations);
      const state = findState(equations, (at) => at);
      if (state !== undefined) yield { stateBits, open: (): Words => open(state) };
    },
  };
}
