// Learns the layout of tokens, place by place. A place is excused from being random only for a reason that a sound
// generator can have: fixed text, a clock, a class of characters, or the ends of an encoded number.
import { range, sum } from '../../math/numbers.ts';
import { mostCommon, tally } from '../tallies.ts';
import { alphabetOf, BASES, CHARACTER_CLASSES, completedAlphabet, couldShowOnly, isWithin } from './alphabets.ts';
import { clockFrom } from './clocks.ts';
import { indexOfPlace, type Place, type TokenLayout } from './layout.ts';
import { findStandard } from './standards.ts';

/** Up to this share of the tokens may be garbled without swaying the layout; they are then refused by their lines. */
const MOST_SHARE_GARBLED = 0.002;
const LEAST_TOKENS_FOR_ONE_GARBLED = 50;
/** A part between separators that takes no more values than this names a kind, as "pk_live" does. */
const MOST_KINDS = 8;
const LEAST_TOKENS_A_KIND = 8;
/** After this many leading digits, a number's digits are uneven by under one part in base². */
const LEADING_DIGITS = 3;

type Alignment = Pick<TokenLayout, 'gapAt' | 'isRagged'> & {
  /** Each place's characters, token by token. */
  columns: string[];
  /** How many characters the longest token has beyond the shortest. */
  slack: number;
};

function garbledAllowed(count: number): number {
  return count < LEAST_TOKENS_FOR_ONE_GARBLED ? 0 : Math.max(1, MOST_SHARE_GARBLED * count);
}

function isFixed(column: string): boolean {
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
function align(all: string[]): Alignment {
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
  const isNumber = !couldShowOnly(
    alphabetOf(firstOfLongest),
    alphabetOf(fromEnd.slice(prefixLength).join('')),
    firstOfLongest.length,
  );
  const [startFixed, endFixed] = [fromStart, fromEnd].map((columns) => columns.filter(isFixed).length);
  const linesUpAtEnd = endFixed > startFixed || (endFixed === startFixed && isNumber);
  return {
    columns: linesUpAtEnd ? fromEnd : fromStart,
    gapAt: linesUpAtEnd ? prefixLength : shortest,
    isRagged: true,
    slack: longest - shortest,
  };
}

/** The runs of places between those that `isSeparator`. */
function runsBetween(length: number, isSeparator: (place: number) => boolean): number[][] {
  const runs: number[][] = [[]];
  for (const place of range(length)) {
    if (isSeparator(place)) runs.push([]);
    else runs[runs.length - 1].push(place);
  }
  return runs.filter((run) => run.length > 0);
}

/** The characters that columns hold, less any that come so seldom as to be garbled. */
function commonCharacters(columns: string[]): string {
  const text = columns.join('');
  const counts = tally(text.split(''));
  const leastCount = text.length >= LEAST_TOKENS_FOR_ONE_GARBLED * counts.size ? 2 : 1;
  return alphabetOf([...counts].flatMap(([character, count]) => (count >= leastCount ? [character] : [])).join(''));
}

/** The bytes of a number whose first digit is one of `seen`, if `digitCount` digits spell a whole number of bytes. */
function bytesOfNumber(seen: string, alphabet: string, digitCount: number, count: number): number | undefined {
  const base = alphabet.length;
  const bytes = Math.floor((digitCount * Math.log2(base)) / 8 + Number.EPSILON * digitCount);
  const firstDigits = Math.ceil(2 ** (8 * bytes - (digitCount - 1) * Math.log2(base)) - 1e-9);
  const orders = BASES.filter((digits) => alphabetOf(digits) === alphabet);
  // The highest of the first digits may be rare, and an unpadded number never opens with the lowest.
  const fits = (digits: string): boolean =>
    isWithin(seen, digits.slice(0, firstDigits)) &&
    (seen.length >= firstDigits - 2 || couldShowOnly(seen, digits.slice(0, firstDigits), count));
  return firstDigits > 1 && firstDigits < base && orders.some(fits) ? bytes : undefined;
}

/** What the last digit of base32 or base64 can be, where it is filled up with zeros to end `digitCount` on a byte. */
function filledLastDigits(alphabet: string, digitCount: number): string[] {
  const step = 2 ** ((digitCount * Math.log2(alphabet.length)) % 8);
  const orders =
    Number.isInteger(step) && step > 1 && step < alphabet.length
      ? BASES.filter((digits) => alphabetOf(digits) === alphabet)
      : [];
  return orders.map((digits) =>
    alphabetOf(
      digits
        .split('')
        .filter((_, value) => value % step === 0)
        .join(''),
    ),
  );
}

export function learnLayout(tokens: string[]): TokenLayout {
  const { columns, gapAt, isRagged, slack } = align(tokens);
  const count = columns[0]?.length ?? 0;
  const seen = columns.map(alphabetOf);
  const standard = isRagged ? undefined : findStandard(tokens);
  const places: (Place | undefined)[] = columns.map(
    (column, place) =>
      standard?.places[place] ??
      (isFixed(column) ? { role: 'fixed', alphabet: mostCommon(column.split('')) } : undefined),
  );
  const isSeparator = (place: number): boolean => places[place]?.role === 'fixed' && /[\W_]/.test(seen[place]);
  const excuse = (run: number[], role: Place['role']): void => {
    for (const place of run) places[place] = { role, alphabet: seen[place] };
  };

  const everything = alphabetOf(seen.join(''));
  const ranks = columns.map((column) => Array.from(column, (_, token) => everything.indexOf(column[token])));
  for (let place = 0; place < columns.length; place++) {
    if (places[place]?.role === 'fixed' || seen[place].length === 1) continue;
    const base = Math.max(2, ...seen.slice(place).map(({ length }) => length));
    const clock = clockFrom(place, ranks, base, (each) => standard?.places[each]?.role === 'clock', isSeparator);
    excuse(clock, 'clock');
    // The digits just before it have not ticked yet.
    for (
      let before = place - 1;
      clock.length > 0 && before >= 0 && places[before]?.role === 'fixed' && !isSeparator(before);
      before--
    ) {
      if (standard === undefined && /\d/.test(seen[before])) excuse([before], 'clock');
    }
    place = clock.at(-1) ?? place;
  }

  const parts = runsBetween(columns.length, isSeparator);
  for (const part of parts
    .slice(0, -1)
    .filter((each) => each.every((place) => places[place]?.role !== 'clock' && !standard?.places[place]))) {
    const kinds = new Set(range(count).map((token) => part.map((place) => columns[place][token]).join('')));
    const isWords = [...kinds].every((kind) => /^[a-z]{2,}\d?$/i.test(kind));
    if (isWords && kinds.size <= Math.min(MOST_KINDS, count / LEAST_TOKENS_A_KIND)) excuse(part, 'fixed');
  }

  const open = range(columns.length).filter((place) => places[place] === undefined);
  const shared = completedAlphabet(commonCharacters(open.map((place) => columns[place])), count * open.length);
  let leadingBits = 0;
  for (const run of runsBetween(columns.length, (place) => places[place] !== undefined)) {
    for (const [index, place] of run.entries()) {
      if (places[place] !== undefined) continue;
      const isGap = isRagged && place === gapAt;
      const own = commonCharacters([columns[place]]);
      const fits = (alphabet: string): boolean => couldShowOnly(own, alphabet, count);
      const isNarrow = !couldShowOnly(
        own
          .split('')
          .filter((character) => shared.includes(character))
          .join(''),
        shared,
        count,
      );
      const digitCount = run.length - index;
      const bytes = isGap
        ? Math.floor(((digitCount + slack) * Math.log2(shared.length)) / 8)
        : isNarrow
          ? bytesOfNumber(own, shared, digitCount, count)
          : undefined;
      if (bytes !== undefined) {
        const isExact = Number.isInteger(Math.log2(shared.length));
        const leading = run.slice(index, index + (isExact ? 1 : Math.max(1, LEADING_DIGITS - (isGap ? slack : 0))));
        excuse(leading, 'leading');
        leadingBits += Math.max(0, 8 * bytes - (digitCount - leading.length) * Math.log2(shared.length));
        continue;
      }
      // A class is no excuse within hex, where it is only a part of the digits.
      const classes = CHARACTER_CLASSES.filter(
        (each) => each.length < shared.length && (shared.length > 16 || (index === 0 && each.length === 9)),
      );
      const inShared = classes
        .map((each) =>
          alphabetOf(
            each
              .split('')
              .filter((character) => shared.includes(character))
              .join(''),
          ),
        )
        .filter((each, at) => 2 * each.length > classes[at].length);
      const excuses = isNarrow ? [...(digitCount === 1 ? filledLastDigits(shared, run.length) : []), ...inShared] : [];
      places[place] = { role: 'random', alphabet: excuses.find(fits) ?? shared };
    }
  }

  const settled = places as Place[];
  const bitsOf = (some: Place[]): number => sum(some.map(({ alphabet }) => Math.log2(alphabet.length)));
  const random = settled.filter(({ role }) => role === 'random');
  const worthOf = (alphabet: string): number => bitsOf(random.filter((place) => place.alphabet === alphabet));
  const [alphabet = everything] = [...new Set(random.map((place) => place.alphabet))].sort(
    (a, b) => worthOf(b) - worthOf(a),
  );
  const isSampled = ({ role, alphabet: own }: Place): boolean =>
    random.length > 0 ? role === 'random' && own === alphabet : true;
  const sampled = range(settled.length).filter((place) => isSampled(settled[place]));
  return {
    name: standard?.name,
    places: settled,
    isRagged,
    gapAt,
    sampled,
    alphabet,
    bits: bitsOf(random) + leadingBits,
  };
}
