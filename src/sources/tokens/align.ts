// Sets tokens one below another, so that each place is a column.
import { range } from '../../math/numbers.ts';
import { mostCommon } from '../tallies.ts';
import { alphabetOf, couldShowOnly } from './alphabets.ts';
import { indexOfPlace, type TokenLayout } from './layout.ts';
import { bytesOfNumber } from './numbers.ts';

/** Up to this share of the tokens may be garbled without swaying the layout; they are then refused by their lines. */
const MOST_SHARE_GARBLED = 0.002;
const LEAST_TOKENS_FOR_ONE_GARBLED = 50;

export type Alignment = Pick<TokenLayout, 'gapAt' | 'isRagged'> & {
  /** Each place's characters, token by token. */
  columns: string[];
  /** How many characters the longest token has beyond the shortest. */
  slack: number;
};

function garbledAllowed(count: number): number {
  return count < LEAST_TOKENS_FOR_ONE_GARBLED ? 0 : Math.max(1, MOST_SHARE_GARBLED * count);
}

export function isFixed(column: string): boolean {
  const characters = column.split('');
  const usual = mostCommon(characters);
  return characters.filter((character) => character !== usual).length <= garbledAllowed(column.length);
}

function columnsOf(tokens: string[], length: number, gapAt: number): string[] {
  const places = Array(length);
  return range(length).map((place) =>
    tokens.map((token) => token[indexOfPlace({ places, gapAt }, place, token.length)]).join(''),
  );
}

/** Ragged tokens line up at their start, unless they are numbers without leading zeros or end in fixed text. */
export function align(all: string[]): Alignment {
  const usual = mostCommon(all.map(({ length }) => length));
  const even = all.filter(({ length }) => length === usual);
  if (all.length - even.length <= garbledAllowed(all.length))
    return { columns: columnsOf(even, usual, usual), gapAt: usual, isRagged: false, slack: 0 };

  // The last may be cut short.
  const lengths = all.slice(0, -1).map(({ length }) => length);
  const [shortest, longest] = [Math.min(...lengths), Math.max(...lengths)];
  const tokens = all.filter(({ length }) => length >= shortest);
  const fromStart = columnsOf(tokens, shortest, shortest);
  const prefixLength = Math.max(
    0,
    fromStart.findIndex((column) => !isFixed(column)),
  );
  const fromEnd = columnsOf(tokens, shortest, prefixLength);
  const firstOfLongest = tokens
    .filter(({ length }) => length === longest)
    .map((token) => token[prefixLength])
    .join('');
  const [firsts, digits] = [firstOfLongest, fromEnd.slice(prefixLength).join('')].map(alphabetOf);
  const isNumber =
    bytesOfNumber(firsts, digits, longest - prefixLength, firstOfLongest.length) !== undefined ||
    !couldShowOnly(firsts, digits, firstOfLongest.length);
  const [startFixed, endFixed] = [fromStart, fromEnd].map((columns) => columns.filter(isFixed).length);
  const linesUpAtEnd = endFixed > startFixed || (endFixed === startFixed && isNumber);
  return {
    columns: linesUpAtEnd ? fromEnd : fromStart,
    gapAt: linesUpAtEnd ? prefixLength : shortest,
    isRagged: true,
    slack: longest - shortest,
  };
}
