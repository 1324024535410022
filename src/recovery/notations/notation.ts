// A notation is one guess at how a program wrote its draws as the values in a list.
import type { Interval, Language } from '../../sources/classic/methods.ts';

/** Values as the file writes them. An array of strings is one. */
export interface ValueList {
  length: number;
  at(index: number): string | undefined;
}

/** More draws than any solver can use. */
export const MOST_DRAWS = 48_000;

export interface Notation<Draw, Seen> {
  /** Completes "The values are ...". */
  label: string;
  drawsPerValue: number;
  /** How many draws `seen` can give. */
  drawCount: number;
  seen(draw: number): Seen;
  /** Each call of the result writes the next value. */
  writer(draw: () => Draw, language?: Language): () => string;
  /** Unless two values agree only when their text does. */
  agree?(written: string, made: string): boolean;
  /** A perfect source gives any one value with a chance of at most 2^-valueBits. */
  valueBits: number;
  /** The evidence that was used up in fitting this notation to the list. */
  spentBits: number;
}

/** Draws from 0 up to `range`. */
export interface IntegerNotation extends Notation<bigint, bigint> {
  range: bigint;
  /** The bits of a draw that the program overwrote. `seen` gives them as zeros. */
  hiddenBits?(draw: number): bigint;
  /** Set for one of many ranges near the values' own, which is worth trying only where a remainder is taken. */
  isLongShot?: boolean;
}

/** Draws from 0 up to 1. */
export interface FractionNotation extends Notation<number, Interval> {
  /** Given if the scale was only estimated. Returns the exact notation, now that the draws are known. */
  settle?(draw: () => number): FractionNotation | undefined;
}

export type AnyNotation = IntegerNotation | FractionNotation;

export function isIntegerNotation(notation: AnyNotation): notation is IntegerNotation {
  return 'range' in notation;
}

/** The evidence spent on learning which `count` symbols occur: at most count^count / count! lists are set aside. */
export function alphabetBits(count: number): number {
  return count * Math.LOG2E;
}
