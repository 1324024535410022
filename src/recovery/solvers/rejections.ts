// Recognises a Mersenne Twister whose rejected words are missing from the list, as with Python's `randint`. The gaps
// hide each value's position, so the state stays unknown. But where no gap intervenes, the recurrence still ties three
// stretches of the list together.
import { range, sum } from '../../math/numbers.ts';
import { isPowerOfTwo } from '../../sources/classic/arithmetic.ts';
import type { TwisterStructure } from '../../sources/classic/family.ts';
import { twisterFrom, untemper } from '../../sources/classic/mersenne-twister.ts';
import type { Clue } from '../../sources/classic/methods.ts';
import { type Demand, headClues, isSpan, type Problem, type Solution } from './solver.ts';

/** Rarer rejections are left to elimination, which gives the state if none falls among its draws. */
const LEAST_REJECTION_CHANCE = 0.001;
const LEAST_CHECKED_BITS = 3;
const DRAWS = { least: 1000, most: 2048 };
const LONGEST_RUN = 64;

/** The bits of a word that a clue gives outright, if it says nothing of the others. */
function knownBits(clue: Clue): { mask: number; bits: number } | undefined {
  const size = isSpan(clue) ? clue.high - clue.low + 1n : clue.modulus;
  if (!isPowerOfTwo(size) || (isSpan(clue) && clue.low % size !== 0n)) return undefined;
  if (isSpan(clue)) return { mask: -Number(size), bits: Number(clue.low) };
  return { mask: Number(size - 1n) << clue.shift, bits: Number(clue.remainder) << clue.shift };
}

/** For words a, b and c that the recurrence ties, `ofOldest(a) ^ ofLater(b) ^ ofLater(c)` is zero. */
interface Check {
  knownBits: number;
  /** How many bits of that sum chance would have to get right. */
  bits: number;
  ofOldest(word: number): number;
  ofLater(word: number): number;
}

function checkFor(structure: TwisterStructure, mask: number): Check {
  const { stateSize } = structure;
  const effectOf = (at: number, stateWord: number): number => {
    const next = twisterFrom(structure, new Int32Array(stateSize).fill(stateWord, at, at + 1));
    return Array.from({ length: stateSize + 1 }, next)[stateSize] & mask;
  };
  const effects = range(32).map((bit) => effectOf(1, untemper(structure, 1n << BigInt(bit))));
  // What the unseen bits could add to the sum is taken out of it.
  const basis: number[] = [];
  const ofLater = (word: number): number => basis.reduce((rest, row) => (rest & row & -row ? rest ^ row : rest), word);
  for (const effect of [effectOf(0, 1 << 31), ...effects.filter((_, bit) => !((mask >>> bit) & 1))]) {
    if (ofLater(effect) !== 0) basis.push(ofLater(effect));
  }
  const count = sum(range(32).map((bit) => (mask >>> bit) & 1));
  return {
    knownBits: count,
    bits: count - basis.length,
    ofOldest: (word) =>
      ofLater(effects.reduce((total, effect, bit) => ((word >>> bit) & 1 ? total ^ effect : total), 0)),
    ofLater,
  };
}

/** Undefined unless rejections are common and the draws are wide enough. */
export function demandDespiteRejections(
  structure: TwisterStructure,
  [clue]: Clue[],
  rejectionChance: number,
): Demand | undefined {
  const known = rejectionChance > LEAST_REJECTION_CHANCE && clue ? knownBits(clue) : undefined;
  if (!known || checkFor(structure, known.mask).bits < LEAST_CHECKED_BITS) return undefined;
  return { ...DRAWS, stateBits: 0, findsRejections: true };
}

export function recogniseDespiteRejections(structure: TwisterStructure, problem: Problem): Solution[] {
  const known = headClues(problem).flatMap((clue) => knownBits(clue) ?? []);
  const { mask } = known[0];
  const check = checkFor(structure, mask);
  const [oldest, later] = [check.ofOldest, check.ofLater].map((part) =>
    Int32Array.from(known, ({ bits }) => part(bits)),
  );
  const kept = 1 - problem.rejectionChance;
  /** The numbers of values that may lie in a stretch of so many words. */
  const likelyCounts = (words: number): number[] => {
    const reach = Math.ceil(3 * Math.sqrt(words * kept * (1 - kept)));
    return range(2 * reach + 1).map((index) => Math.round(words * kept) - reach + index);
  };
  const [firstGaps, secondGaps] = [structure.shiftSize - 1, structure.stateSize - structure.shiftSize].map(
    likelyCounts,
  );

  // A run of tied values saves the checked bits of each, and costs the bits that say where its three stretches lie.
  const runCost = Math.log2(firstGaps.length * secondGaps.length * DRAWS.most * LONGEST_RUN);
  let savedBits = -Math.log2(DRAWS.most);
  for (let newest = 0; newest < known.length; newest++) {
    let longest = 0;
    for (const second of secondGaps) {
      for (const first of firstGaps) {
        const [a, b] = [newest - second - first, newest - second];
        const most = a < 0 ? 0 : Math.min(LONGEST_RUN, known.length - newest);
        let run = 0;
        while (run < most && (oldest[a + run] ^ later[b + run]) === later[newest + run]) run++;
        if (run > longest) longest = run;
      }
    }
    const saved = longest * (check.bits + Math.log2(kept)) - runCost;
    if (saved <= 0) continue;
    savedBits += saved;
    newest += longest - 1;
  }
  const drawBits = check.knownBits + Math.log2(kept);
  const caveat =
    'This call throws some words away unseen, which hides where each value lies, so the next ones cannot be told.';
  return [
    { stateBits: known.length * drawBits - savedBits, obedientDraws: known.length, checkedBits: savedBits, caveat },
  ];
}
