// Learns the layout of tokens, place by place. A place is excused from being random only for a reason that a sound
// generator can have: fixed text, a clock, a class of characters, or the ends of an encoded number.
import { range, sum } from '../../math/numbers.ts';
import { mostCommon } from '../tallies.ts';
import { type Alignment, align, isFixed } from './align.ts';
import { alphabetOf, CHARACTER_CLASSES, commonCharacters, completedAlphabet, explains } from './alphabets.ts';
import { clockFrom } from './clocks.ts';
import type { Place, Role, TokenLayout } from './layout.ts';
import { bytesInDigits, bytesOfNumber, filledLastDigits } from './numbers.ts';
import { findStandard, type Standard } from './standards.ts';

/** A part between separators that takes no more values than this names a kind, as "pk_live" does. */
const MOST_KINDS = 8;
const LEAST_TOKENS_A_KIND = 4;
/** After this many leading digits, a number's digits are uneven by under one part in base². */
const LEADING_DIGITS = 3;
const HEX_DIGITS = 16;

/** A layout while it is being learned. Each step settles some of the places that are still open. */
interface Draft extends Alignment {
  tokenCount: number;
  standard: Standard | undefined;
  places: (Place | undefined)[];
}

function excuse({ places, columns }: Draft, run: number[], role: Role): void {
  for (const place of run) places[place] = { role, alphabet: alphabetOf(columns[place]) };
}

function isSeparator({ places }: Draft, place: number): boolean {
  return places[place]?.role === 'fixed' && /[\W_]/.test(places[place].alphabet);
}

/** The runs of places between those that `endsRun`. */
function runsOf({ columns }: Draft, endsRun: (place: number) => boolean): number[][] {
  const runs: number[][] = [[]];
  for (const place of range(columns.length)) {
    if (endsRun(place)) runs.push([]);
    else runs[runs.length - 1].push(place);
  }
  return runs.filter((run) => run.length > 0);
}

function excuseClocks(draft: Draft): void {
  const { columns, places, standard } = draft;
  const seen = columns.map(alphabetOf);
  const ranks = columns.map((column) => Array.from(column, (_, token) => column.charCodeAt(token)));
  const isKnown = (place: number): boolean => standard?.places[place]?.role === 'clock';
  const isIdleDigit = (place: number): boolean =>
    !standard && places[place]?.role === 'fixed' && /\d/.test(seen[place]);
  for (let place = 0; place < columns.length; place++) {
    if (places[place]?.role === 'fixed' || (seen[place].length === 1 && !isKnown(place))) continue;
    const base = Math.max(...seen.slice(place).map(({ length }) => length));
    const clock = clockFrom(place, ranks, base, isKnown, (each) => isSeparator(draft, each));
    if (clock.length === 0) continue;
    // The digits just before it have not ticked yet.
    while (isIdleDigit(clock[0] - 1)) clock.unshift(clock[0] - 1);
    place = clock[clock.length - 1];
    const isWithin = (each: number): boolean =>
      each >= clock[0] && each <= place && (clock.includes(each) || places[each]?.role !== 'fixed');
    excuse(draft, range(columns.length).filter(isWithin), 'clock');
  }
}

function excuseKinds(draft: Draft): void {
  const { columns, places, tokenCount } = draft;
  for (const part of runsOf(draft, (place) => isSeparator(draft, place)).slice(0, -1)) {
    if (part.some((place) => (places[place]?.role ?? 'fixed') !== 'fixed')) continue;
    const kinds = new Set(range(tokenCount).map((token) => part.map((place) => columns[place][token]).join('')));
    const areWords = [...kinds].every((kind) => /^[a-z]{2,}\d?$/i.test(kind));
    if (areWords && kinds.size <= Math.min(MOST_KINDS, tokenCount / LEAST_TOKENS_A_KIND)) excuse(draft, part, 'fixed');
  }
}

/** Excuses the leading digits of each number that ends where `run` does, and gives the bits that they hold. */
function excuseLeadingDigits(draft: Draft, run: number[], digits: string): number {
  const { columns, gapAt, slack, tokenCount } = draft;
  const bitsPerDigit = Math.log2(digits.length);
  let bits = 0;
  for (let index = 0; index < run.length; index++) {
    const digitCount = run.length - index;
    const unseen = run[index] === gapAt ? slack : 0;
    const bytes =
      unseen > 0
        ? bytesInDigits(digits, digitCount + unseen)
        : bytesOfNumber(commonCharacters(columns[run[index]]), digits, digitCount, tokenCount);
    if (bytes === undefined) continue;
    const leading = run.slice(
      index,
      index + (Number.isInteger(bitsPerDigit) ? 1 : Math.max(1, LEADING_DIGITS - unseen)),
    );
    excuse(draft, leading, 'leading');
    bits += Math.max(0, 8 * bytes - (digitCount - leading.length) * bitsPerDigit);
    index += leading.length - 1;
  }
  return bits;
}

/** The narrower alphabets that a sound generator may give to one place of a run. */
function narrowerAlphabets(shared: string, run: number[], place: number): string[] {
  // Within hex or decimal digits a class is only a part of the digits, but a code may avoid a leading zero.
  const classes =
    shared.length > HEX_DIGITS ? CHARACTER_CLASSES : place === run[0] ? CHARACTER_CLASSES.slice(0, 1) : [];
  const inShared = classes.flatMap((whole) => {
    const part = alphabetOf(
      whole
        .split('')
        .filter((character) => shared.includes(character))
        .join(''),
    );
    return 2 * part.length > whole.length ? [part] : [];
  });
  return [...(place === run.at(-1) ? filledLastDigits(shared, run.length) : []), ...inShared];
}

/** Makes every open place random, and gives the bits of any leading digits among them. */
function settleRest(draft: Draft): number {
  const { columns, places, tokenCount } = draft;
  const runs = runsOf(draft, (place) => places[place] !== undefined);
  const text = runs
    .flat()
    .map((place) => columns[place])
    .join('');
  const shared = completedAlphabet(commonCharacters(text), text.length);
  const leadingBits = sum(runs.map((run) => excuseLeadingDigits(draft, run, shared)));
  for (const run of runs) {
    for (const place of run) {
      const seen = commonCharacters(columns[place]);
      const narrower = narrowerAlphabets(shared, run, place).find((part) => explains(part, seen, shared, tokenCount));
      places[place] ??= { role: 'random', alphabet: narrower ?? shared };
    }
  }
  return leadingBits;
}

export function learnLayout(tokens: string[]): TokenLayout {
  const alignment = align(tokens);
  const { columns, isRagged, gapAt } = alignment;
  const standard = isRagged ? undefined : findStandard(tokens);
  const fixedPlace = (column: string): Place | undefined =>
    isFixed(column) ? { role: 'fixed', alphabet: mostCommon(column.split('')) } : undefined;
  const draft: Draft = {
    ...alignment,
    tokenCount: columns[0].length,
    standard,
    places: columns.map((column, place) => standard?.places[place] ?? fixedPlace(column)),
  };
  excuseClocks(draft);
  excuseKinds(draft);
  const leadingBits = settleRest(draft);

  const places = draft.places as Place[];
  const random = places.filter(({ role }) => role === 'random').map(({ alphabet }) => alphabet);
  const bitsOf = (alphabets: string[]): number => sum(alphabets.map(({ length }) => Math.log2(length)));
  const worthOf = (alphabet: string): number => bitsOf(random.filter((each) => each === alphabet));
  const [alphabet = alphabetOf(columns.join(''))] = [...new Set(random)].sort((a, b) => worthOf(b) - worthOf(a));
  const givesSamples = (place: Place): boolean =>
    random.length === 0 || (place.role === 'random' && place.alphabet === alphabet);
  const sampled = range(places.length).filter((place) => givesSamples(places[place]));
  return {
    name: standard?.name,
    places,
    isRagged,
    gapAt,
    sampled,
    alphabet,
    bits: random.length === 0 ? 0 : bitsOf(random) + leadingBits,
  };
}
