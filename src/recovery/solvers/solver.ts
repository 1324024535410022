// A solver finds the states of one kind of generator that fit some clues.
import type { Clue, Span, Words } from '../../sources/classic/methods.ts';

export interface Problem {
  /** How many draws to solve from. */
  head: number;
  /** How many draws may be looked at. Those after them are held back, to confirm a solution. */
  visibleDraws: number;
  /** With those that are held back. */
  totalDraws: number;
  wordsPerDraw: number;
  /** The chance that a draw throws a word away unseen. */
  rejectionChance: number;
  /** Counts words from the first draw's first. */
  cluesOf(draw: number): Clue[];
}

export interface Solution {
  /** All that had to be fitted to the values, which therefore counts for nothing as evidence. */
  stateBits: number;
  /** The words from the first draw's first. Missing if the solver could only recognise the generator. */
  open?(): Words;
  /** Without `open`: how many draws from the first were seen to follow the generator's rule. */
  obedientDraws?: number;
  /** Without `open`: the most that the rule's checks can show. The clues may hold much less than the values do. */
  checkedBits?: number;
  /** Set if other states, with other next values, fit as well. */
  isPartial?: boolean;
  /** The constants that were fitted, to follow the generator's name. */
  constants?: string;
  /** A sentence on what limits the next values. */
  caveat?: string;
}

/** In draws: with `least`, finding nothing rules the generator out, and more than `most` add nothing. */
export interface Demand {
  least: number;
  most: number;
  /** The least that a solution will have to fit. */
  stateBits: number;
  /** Set if the solver works out for itself where words were rejected. */
  findsRejections?: boolean;
}

export interface Solver {
  /** Judges from the clues of a few draws. Undefined if no number of such draws would do. */
  demand(sample: Clue[][], rejectionChance: number): Demand | undefined;
  solve(problem: Problem): Iterable<Solution>;
}

export function isSpan(clue: Clue): clue is Span {
  return 'low' in clue;
}

export function isWholeWord(clue: Clue): clue is Span {
  return isSpan(clue) && clue.low === clue.high;
}

export function fits(clue: Clue, word: bigint): boolean {
  if (isSpan(clue)) return clue.low <= word && word <= clue.high;
  return (word >> BigInt(clue.shift)) % clue.modulus === clue.remainder;
}

export function headClues({ head, cluesOf }: Problem): Clue[] {
  return Array.from({ length: head }, (_, draw) => cluesOf(draw)).flat();
}

/** The words from the first on, as far as the clues give each one whole. */
export function wholeWordsOf(clues: Clue[]): bigint[] {
  const sorted = clues.toSorted((a, b) => a.at - b.at);
  const gap = sorted.findIndex((clue, index) => clue.at !== index || !isWholeWord(clue));
  return (gap < 0 ? sorted : sorted.slice(0, gap)).map((clue) => (clue as Span).low);
}

/** Whether the draws show every word that they use, whole. */
export function showsWholeWords(sample: Clue[][]): boolean {
  return sample.every((clues) => clues.length > 0 && wholeWordsOf(clues).length === clues.length);
}

/** The draws that give `least` and `most` bits, where a clue gives `bitsOf`. */
export function demandForBits(sample: Clue[][], bitsOf: (clue: Clue) => number, bits: Demand): Demand | undefined {
  const bitsPerDraw = sample.flat().reduce((total, clue) => total + bitsOf(clue), 0) / sample.length;
  if (!(bitsPerDraw > 0)) return undefined;
  return { ...bits, least: Math.ceil(bits.least / bitsPerDraw), most: Math.ceil(bits.most / bitsPerDraw) };
}
