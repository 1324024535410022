// What a clue says about single bits of a word, for generators that are linear over GF(2).
import { recurrenceFinder, SURPLUS_BITS } from '../../predictors/algebraic/recurrence.ts';
import { bitLength, trailingZeros } from '../../sources/classic/arithmetic.ts';
import type { Clue, Span, Words } from '../../sources/classic/methods.ts';
import { isSpan, type Problem } from './solver.ts';

/** Bit `bit` of word `at`, XORed with the bit above it if `isPair`, equals `parity`. */
export interface Equation {
  at: number;
  bit: number;
  isPair: boolean;
  parity: number;
}

function digitsOf(value: bigint, wordBits: number): string {
  return value.toString(2).padStart(wordBits, '0');
}

/**
 * Uses the word's Gray code, whose bits are XORs of neighbouring bits. Each of them changes half as often as the plain
 * bit does, so more stay fixed across a span: a die shows 2 of them on average, and 1.67 plain bits.
 */
function spanEquations({ at, low, high }: Span, wordBits: number): Equation[] {
  const [lows, highs] = [digitsOf(low, wordBits), digitsOf(high, wordBits)];
  const equations: Equation[] = [];
  // How far the ends lie apart, in units of the current bit.
  let distance = 0;
  for (let place = 0; place < wordBits; place++) {
    const lowBit = Number(lows[place]);
    distance = 2 * distance + Number(highs[place]) - lowBit;
    if (distance > 1) break;
    // A Gray bit changes only on a step from an even to an odd multiple of its plain bit.
    if (distance === 1 && lowBit === 0) continue;
    const isPair = place > 0;
    equations.push({
      at,
      bit: wordBits - 1 - place,
      isPair,
      parity: isPair ? lowBit ^ Number(lows[place - 1]) : lowBit,
    });
  }
  return equations;
}

/** A remainder shows as many bits as there are twos in its modulus. */
export function equationsOf(clue: Clue, wordBits: number): Equation[] {
  if (isSpan(clue)) return spanEquations(clue, wordBits);
  const digits = digitsOf(clue.remainder, bitLength(clue.modulus));
  return Array.from({ length: trailingZeros(clue.modulus) }, (_, index) => ({
    at: clue.at,
    bit: clue.shift + index,
    isPair: false,
    parity: Number(digits[digits.length - 1 - index]),
  }));
}

/** The lags of the recurrence that each bit position of a generator's words obeys. */
export function characteristicLags(words: Words, stateBits: number): number[] {
  const recurrence = recurrenceFinder()(2 * stateBits + SURPLUS_BITS, () => Number(words() & 1n));
  return recurrence?.lags ?? [];
}

const CHECKED_PLACES = 256;

/**
 * Whether the draws break the generator's recurrence, which rules it out far sooner than elimination does. The
 * recurrence also holds for every second or fourth word, since squaring is linear over GF(2).
 */
export function breaksRecurrence(problem: Problem, lags: number[], equationsIn: (clue: Clue) => Equation[]): boolean {
  const { visibleDraws, wordsPerDraw, cluesOf } = problem;
  if (lags.length === 0 || !Number.isInteger(Math.log2(wordsPerDraw))) return false;
  const order = lags[lags.length - 1];
  // A draw's first equation is on the bit that is most often known.
  const [track] = [0, 1, 2, 3]
    .flatMap((draw) => cluesOf(draw).flatMap(equationsIn).slice(0, 1))
    .sort((a, b) => b.bit - a.bit);
  if (!track) return false;
  const parityAt = (draw: number): number | undefined =>
    cluesOf(draw)
      .filter(({ at }) => at % wordsPerDraw === track.at % wordsPerDraw)
      .flatMap(equationsIn)
      .find(({ bit }) => bit === track.bit)?.parity;
  for (let draw = order; draw < Math.min(visibleDraws, order + CHECKED_PLACES); draw++) {
    let sum = parityAt(draw);
    for (let term = 0; term < lags.length && sum !== undefined; term++) {
      const parity = parityAt(draw - lags[term]);
      sum = parity === undefined ? undefined : sum ^ parity;
    }
    if (sum === 1) return true;
  }
  return false;
}
