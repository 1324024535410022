// Alphabets are strings of different characters, in the order of their codes.
import { LEAST_CHANCE } from '../samples.ts';
import { withoutGarbled } from '../tallies.ts';

/** Far above any false alarm, so that a place is narrowed for its reason before it can fail for it. */
const LEAST_CHANCE_OF_WHOLE = 1e-4;

export function alphabetOf(characters: string): string {
  return [...new Set(characters.split(''))].sort().join('');
}

const DIGITS = '0123456789';
const CAPITALS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const SMALL_LETTERS: string = CAPITALS.toLowerCase();
const BASE62: string = DIGITS + CAPITALS + SMALL_LETTERS;
const LOOKALIKES = '0Oo1IiLl';
const CROCKFORD: string = DIGITS + CAPITALS.replace(/[ILOU]/g, '');

/** What one place may hold in a pattern such as "ABC-1234". */
export const CHARACTER_CLASSES: string[] = [
  DIGITS.slice(1),
  DIGITS,
  `${DIGITS}abcdef`,
  `${DIGITS}ABCDEF`,
  CAPITALS,
  SMALL_LETTERS,
  DIGITS + CAPITALS,
  DIGITS + SMALL_LETTERS,
  CAPITALS + SMALL_LETTERS,
  BASE62,
];

/** In the order of their digits' values. */
export const BASES: string[] = [
  DIGITS,
  `${DIGITS}abcdef`,
  `${DIGITS}ABCDEF`,
  CAPITALS,
  SMALL_LETTERS,
  `${CAPITALS}234567`,
  `${SMALL_LETTERS}234567`,
  CROCKFORD,
  CROCKFORD.toLowerCase(),
  DIGITS + SMALL_LETTERS,
  DIGITS + CAPITALS,
  CAPITALS + SMALL_LETTERS,
  BASE62.replace(/[0IOl]/g, ''),
  (DIGITS + SMALL_LETTERS + CAPITALS).replace(/[0IOl]/g, ''),
  BASE62,
  DIGITS + SMALL_LETTERS + CAPITALS,
  CAPITALS + SMALL_LETTERS + DIGITS,
  `${CAPITALS}${SMALL_LETTERS}${DIGITS}+/`,
  `${CAPITALS}${SMALL_LETTERS}${DIGITS}-_`,
];

function isWithin(seen: string, alphabet: string): boolean {
  return seen.split('').every((character) => alphabet.includes(character));
}

/** Whether `count` uniform draws from `alphabet` could well have shown only `seen`, or any other part of that size. */
export function couldShowOnly(seen: string, alphabet: string, count: number): boolean {
  const logParts = Math.min(seen.length, alphabet.length - seen.length) * Math.log(alphabet.length);
  return (
    isWithin(seen, alphabet) && logParts + count * Math.log(seen.length / alphabet.length) > Math.log(LEAST_CHANCE)
  );
}

/** An index that is off by one loses a character. The designer of a short alphabet may drop one that looks like another. */
function lacksOneByMistake(seen: string, base: string): boolean {
  if (base.length <= DIGITS.length || seen.length !== base.length - 1 || !isWithin(seen, base)) return false;
  const missing = base.split('').find((character) => !seen.includes(character)) ?? '';
  return BASE62.includes(missing) && (base.length >= BASE62.length || !LOOKALIKES.includes(missing));
}

/** A few tokens show only part of their alphabet. Gives the smallest standard one that they could have come from. */
export function completedAlphabet(seen: string, count: number): string {
  const base =
    BASES.find((each) => couldShowOnly(seen, each, count)) ?? BASES.find((each) => lacksOneByMistake(seen, each));
  return base === undefined ? seen : alphabetOf(base);
}

/** Whether `count` draws that showed only `seen` came from `part`, and not from the `whole` alphabet. */
export function explains(part: string, seen: string, whole: string, count: number): boolean {
  return couldShowOnly(seen, part, count) && (part.length / whole.length) ** count < LEAST_CHANCE_OF_WHOLE;
}

/** The characters of `text`, less any that come so seldom as to be garbled. */
export function commonCharacters(text: string): string {
  return alphabetOf(withoutGarbled(text.split('')).join(''));
}
