// A hypothesis says how a list was made: by which generator, through which call, and in which notation.

import { bitLength } from '../sources/classic/arithmetic.ts';
import type { KnownGenerator } from '../sources/classic/family.ts';
import type { Clue, Language, Method, Span, Words } from '../sources/classic/methods.ts';
import { type AnyNotation, type IntegerNotation, isIntegerNotation, type Notation } from './notations/notation.ts';
import { isSpan, isWholeWord } from './solvers/solver.ts';

export interface Replay {
  /** Completes "The values are ...". */
  notation: string;
  write(): string;
  agree(written: string, made: string): boolean;
}

export interface Hypothesis {
  method: Pick<Method<unknown, unknown>, 'label' | 'wordsPerDraw' | 'rejectionChance'>;
  notation: Pick<Notation<unknown, unknown>, 'label' | 'drawsPerValue' | 'drawCount' | 'valueBits' | 'spentBits'>;
  languages: Language[];
  /** Counts words from the draw's first. Undefined if the method cannot give this draw. */
  cluesOf(draw: number): Clue[] | undefined;
  /** Writes the values that the words give. Undefined if no scale turns them into the list. */
  replay(open: () => Words): Replay | undefined;
}

/** The program makes other draws between those that the list holds. */
function spaced<Draw, Seen>(method: Method<Draw, Seen>, spacing: number): Method<Draw, Seen> {
  if (spacing === 1) return method;
  return {
    ...method,
    label: `${method.label}, one draw in ${spacing}`,
    wordsPerDraw: spacing * method.wordsPerDraw,
    draw: (words) => Array.from({ length: spacing }, () => method.draw(words))[0],
  };
}

function hypothesis<Draw, Seen>(
  generator: KnownGenerator,
  method: Method<Draw, Seen>,
  notation: Notation<Draw, Seen> & { settle?(draw: () => Draw): Notation<Draw, Seen> | undefined },
): Hypothesis {
  const languages = method.languages ?? generator.languages;
  const drawsFrom = (words: Words) => (): Draw => method.draw(words);
  return {
    method,
    notation,
    languages,
    cluesOf: (draw) => method.clues(notation.seen(draw)),
    replay(open: () => Words): Replay | undefined {
      const exact = notation.settle ? notation.settle(drawsFrom(open())) : notation;
      return (
        exact && {
          notation: exact.label,
          write: exact.writer(drawsFrom(open()), languages[0]),
          agree: exact.agree ?? Object.is,
        }
      );
    },
  };
}

/** What two clues on one word have in common: a whole word's bits outside those that differ, or else nothing. */
function sharedPart(clue: Clue, rival: Clue, wordBits: number): Clue[] {
  if (!isSpan(clue)) return !isSpan(rival) && clue.remainder === rival.remainder ? [clue] : [];
  const differing = clue.low ^ (rival as Span).low;
  if (differing === 0n) return [clue];
  if (!isWholeWord(clue)) return [];
  return Array.from({ length: wordBits }, (_, shift) => shift)
    .filter((shift) => ((differing >> BigInt(shift)) & 1n) === 0n)
    .map((shift) => ({ at: clue.at, shift, modulus: 2n, remainder: (clue.low >> BigInt(shift)) & 1n }));
}

/** Overwritten bits could have been anything, so a clue counts only as far as it holds with them all 0 and all 1. */
function withHiddenBits(method: Method<bigint, bigint>, notation: IntegerNotation): Hypothesis['cluesOf'] {
  const wordBits = Math.floor((bitLength(notation.range) - 1) / method.wordsPerDraw);
  return (draw) => {
    const [seen, hidden] = [notation.seen(draw), notation.hiddenBits?.(draw) ?? 0n];
    const clues = method.clues(seen);
    const rivals = hidden === 0n ? clues : method.clues(seen | hidden);
    return clues?.flatMap((clue, index) => (rivals?.[index] ? sharedPart(clue, rivals[index], wordBits) : []));
  };
}

function integerHypotheses(generator: KnownGenerator, notation: IntegerNotation, spacing: number): Hypothesis[] {
  return generator.integers
    .flatMap((makeMethod) => makeMethod(notation.range) ?? [])
    .filter((method) => !notation.isLongShot || !method.clues(0n)?.some(isSpan))
    .map((method) => ({
      ...hypothesis(generator, spaced(method, spacing), notation),
      ...(notation.hiddenBits && { cluesOf: withHiddenBits(method, notation) }),
    }));
}

/** One for each of the generator's methods that suits the notation. The list holds one draw in `spacing`. */
export function hypothesesOf(generator: KnownGenerator, notation: AnyNotation, spacing: number): Hypothesis[] {
  if (isIntegerNotation(notation)) return integerHypotheses(generator, notation, spacing);
  return generator.fractions.map((method) => hypothesis(generator, spaced(method, spacing), notation));
}
