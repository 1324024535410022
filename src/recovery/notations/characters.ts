// Characters picked from an alphabet one at a time, and words picked from a short list.
import { figure } from '../../sources/figures.ts';
import { commonLength, cut, type Frame, type Pieces } from './frames.ts';
import { alphabetBits, type IntegerNotation } from './notation.ts';

const [UPPER, LOWER, DIGITS] = ['ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz', '0123456789'];
/** The orders in which programs list them, the most usual first. */
const CLASS_ORDERS: string[][] = [
  [UPPER, LOWER, DIGITS],
  [LOWER, UPPER, DIGITS],
  [DIGITS, LOWER, UPPER],
  [DIGITS, UPPER, LOWER],
  [LOWER, DIGITS, UPPER],
  [UPPER, DIGITS, LOWER],
];
/** As on a keyboard, and the reverse for `_-`. ASCII's order is tried as well. */
const SYMBOL_ORDERS: string[] = ['~!@#$%^&*()_+-=[]{}|;:,.<>?/', '!@#$%^&*()-_=+[]{}|;:,.<>?/~'];
const LOOKALIKES = '01IOLUilo';
const MOST_WORDS = 64;
const MOST_PERMUTED_WORDS = 4;

function permutations(items: string[]): string[][] {
  if (items.length < 2) return [items];
  return items.flatMap((item, index) => permutations(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));
}

/** Alphabets that hold the characters `seen`, and few that `count` draws would not have shown. */
function guessAlphabets(seen: string[], count: number): string[][] {
  const symbols = seen.filter((character) => !/[A-Za-z\d]/.test(character));
  const symbolLists = [
    symbols,
    ...SYMBOL_ORDERS.map((order) => symbols.toSorted((a, b) => order.indexOf(a) - order.indexOf(b))),
  ];
  // An alphabet holds each class that it uses whole, or less the characters that are easily confused, or only a part.
  const alphabets = ['', LOOKALIKES, UPPER + LOWER + DIGITS].flatMap((leftOut) =>
    CLASS_ORDERS.flatMap((classes) => {
      const used = classes.filter((members) => seen.some((character) => members.includes(character)));
      const members = [...used.join('')].filter((member) => seen.includes(member) || !leftOut.includes(member));
      return symbolLists.map((list) => [...members, ...list]);
    }),
  );
  const isPlausible = ({ length }: string[]): boolean => {
    const expectedUnseen = length * Math.exp(-count / length);
    return length === seen.length || (expectedUnseen > 1e-4 && length - seen.length < 4 + 2 * expectedUnseen);
  };
  const all = [...alphabets, ...(seen.length <= MOST_PERMUTED_WORDS ? permutations(seen) : [seen])].filter(isPlausible);
  return [...new Map(all.map((alphabet) => [alphabet.join(''), alphabet])).values()];
}

function pickedFrom(pieces: Pieces, alphabet: string[], seenCount: number): IntegerNotation {
  const indexOf = new Map(alphabet.map((symbol, index) => [symbol, BigInt(index)]));
  const isCharacters = alphabet.every((symbol) => symbol.length === 1);
  const what = pieces.perValue === 1 ? 'picked' : `made of ${figure(pieces.perValue)} characters, each picked`;
  return {
    label: `${what} from ${alphabet.join(isCharacters ? '' : ', ')}`,
    range: BigInt(alphabet.length),
    drawsPerValue: pieces.perValue,
    drawCount: pieces.texts.length,
    seen: (draw) => indexOf.get(pieces.texts[draw]) as bigint,
    writer: (draw) => pieces.writer(() => alphabet[Number(draw())]),
    valueBits: pieces.perValue * Math.log2(seenCount),
    spentBits: alphabetBits(seenCount),
  };
}

function distinct({ texts }: Pieces): string[] {
  return [...new Set(texts)].sort();
}

export function characterNotations(frame: Frame): IntegerNotation[] {
  if (frame.overwritten) return [];
  const whole = cut(frame);
  const words = distinct(whole);
  const isNumbers = words.every((word) => /^-?[\d.]+$/.test(word));
  const length = commonLength(frame.bodies);
  if (length !== 1 && !isNumbers && words.length <= Math.min(MOST_WORDS, whole.texts.length / 4)) {
    const orders = words.length <= MOST_PERMUTED_WORDS ? permutations(words) : [words];
    return orders.map((order) => pickedFrom(whole, order, words.length));
  }
  if (length === undefined || (length === 1 && isNumbers) || (isNumbers && words[0].includes('.'))) return [];
  const pieces = cut(frame, 1);
  const seen = distinct(pieces);
  return guessAlphabets(seen, pieces.texts.length).map((alphabet) => pickedFrom(pieces, alphabet, seen.length));
}
