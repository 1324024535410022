// A small set of words, each a sample: H and T, True and False, the cards of a deck, a roulette wheel's 0 and 00.

import { range } from '../../../../math/numbers.ts';
import { byValue, shareOf, tally, withoutGarbled } from '../../../tallies.ts';
import { quoted } from '../../quoted.ts';
import type { Reading, ValueStream } from '../../reading.ts';
import type { Fields } from '../fields/index.ts';
import { areDates, areHex, MOST_LABELS, NUMBER, presentValues } from '../fields/kind.ts';
import { isFilled, LEAST_FOR_PATTERN, MAJORITY, valuesOf } from '../lines.ts';
import { readNames } from '../scanners/names.ts';
import type { TextFormat } from './format.ts';

/** Each label comes at least this often on average, or the words are tokens or prose. */
const LEAST_MEAN_COUNT = 3;
const LONGEST_LABEL = 20;
/** Among numbers, a word that is this much rarer than they are is damage. */
const LEAST_SHARE_OF_MEAN_COUNT = 0.25;
/** People write "h" and "H" alike. A larger set may be an alphabet that has both. */
const MOST_LABELS_OF_ANY_CASE = 13;
/** As many as the shortest usual code has. Numbered names, such as "player07", differ in fewer. */
const LEAST_PLACES_OF_TOKEN = 6;

/** A generator that has only a few tokens to give must fail, and as labels they would pass. */
function areRecurringTokens(names: string[]): boolean {
  const shortest = Math.min(...names.map(({ length }) => length));
  const varying = range(shortest).filter((place) => names.some((name) => name[place] !== names[0][place]));
  const isOneLength = names.length >= LEAST_FOR_PATTERN && names.every(({ length }) => length === shortest);
  const areJumbled = shareOf(names, (name) => /\d[a-z]|[a-z][A-Z]{2}/.test(name)) >= MAJORITY;
  return varying.length >= LEAST_PLACES_OF_TOKEN && (isOneLength || areJumbled);
}

function claims({ cells }: Fields): boolean {
  const values = presentValues(cells);
  const counts = tally(values);
  const meanCount = values.length / counts.size;
  const names = [...counts.keys()];
  if (values.length < LEAST_FOR_PATTERN || counts.size > MOST_LABELS || meanCount < LEAST_MEAN_COUNT) return false;
  if (names.some(({ length }) => length > LONGEST_LABEL) || areDates(cells) || areRecurringTokens(names)) return false;
  // Lines that are all the same are prose, or a token.
  const lines = cells.filter(isFilled);
  if (lines[0].length >= LEAST_FOR_PATTERN && lines.length > 1 && lines.every((line) => line === lines[0]))
    return false;
  const isCommon = (name: string): boolean =>
    Number(counts.get(name)) > Math.max(1, LEAST_SHARE_OF_MEAN_COUNT * meanCount);
  if (isCommon('0') && isCommon('00'))
    return names.every((name) => /^(00|0|[1-9]\d*)$/.test(name)) && /[2-9]/.test(names.join(''));
  // Letters alone are no hex, unless they are a stuck source's.
  if (areHex(values)) return counts.size > 1 && names.every((name) => /^[a-f]$/i.test(name));
  // A number with a unit, such as "12mV", is no word.
  return names.some((name) => isCommon(name) && !NUMBER.test(name) && !/^0[box]|^[-+($]?\d[\d.,]*\D{2,}$/i.test(name));
}

/** The labels, if each line is one of several words, as "Ace of Spades" is. In a row of labels any word may come first. */
function phrasesOf({ cells }: Fields): string[] | undefined {
  const rows = cells.filter(isFilled).map((cell) => valuesOf([cell]));
  const firstWords = new Set(rows.map(([first]) => first));
  const laterWords = rows.flatMap((row) => row.slice(1));
  if (laterWords.length < LEAST_FOR_PATTERN || laterWords.some((word) => firstWords.has(word))) return undefined;
  const phrases = cells.filter(isFilled).map((cell) => cell.trim());
  const different = [...new Set(phrases)];
  const areFew = different.length > 1 && different.length <= Math.min(MOST_LABELS, rows.length / LEAST_MEAN_COUNT);
  // A label ends at the first blank that can end it.
  return areFew && !different.some((phrase) => different.some((other) => other.startsWith(`${phrase} `)))
    ? phrases
    : undefined;
}

function read(fields: Fields, reading: Reading): ValueStream {
  const phrases = phrasesOf(fields);
  const values =
    phrases ??
    (reading.options.format === 'labels' ? [...new Set(valuesOf(fields.cells))] : presentValues(fields.cells));
  const lowered = withoutGarbled(values.map((value) => value.toLowerCase()));
  const isAnyCase = lowered.length <= MOST_LABELS_OF_ANY_CASE;
  const names = (isAnyCase ? lowered : withoutGarbled(values)).sort(byValue);
  const seen = [...new Set(values)];
  const spellingsOf = (name: string): string[] =>
    isAnyCase
      ? [
          ...seen.filter((value) => value.toLowerCase() === name),
          name,
          name.toUpperCase(),
          name[0].toUpperCase() + name.slice(1),
        ]
      : [name];
  reading.notes.push(
    `Read the labels ${quoted(names.map((name) => spellingsOf(name)[0]).join(phrases ? ', ' : ' '))} as the values 0 to ${names.length - 1}.`,
  );
  const spellings = new Map(
    names.flatMap((name, symbol) => spellingsOf(name).map((spelling) => [spelling, symbol] as const)),
  );
  return readNames('labels', fields, spellings, reading);
}

export const labels: TextFormat = { name: 'labels', claims, read };
