import { range, sum } from '../../../math/numbers.ts';
import { deviance } from '../../../math/statistics.ts';
import { quoted } from '../../../sources/capture/quoted.ts';
import { isFixed } from '../../../sources/tokens/align.ts';
import { type Field, fieldsOf, shortAlphabet } from '../../../sources/tokens/describe.ts';
import { indexOfPlace, type TokenLayout } from '../../../sources/tokens/layout.ts';
import { findModuloBias } from '../../causes/modulo-bias.ts';
import { judge, LEAST_TRIALS, type Look, mostExtreme } from '../../check.ts';
import { counted, figure, percent, rounded } from '../../wording.ts';
import type { Answer, Question } from '../stage.ts';
import { evenness, samplesFor } from './looks.ts';

const CHECK_COUNT = 3;
/** Fewer tokens could hide a place that takes only half of its alphabet. */
const LEAST_TOKENS = 100;

export interface PlaceCounts {
  /** From 1. */
  place: number;
  alphabet: string;
  counts: number[];
  isFlaw: boolean;
}

export interface TokensSection {
  /** Of a standard kind, such as "UUID version 4". */
  name: string | null;
  count: number;
  /** What a token is worth if its random part is perfect. */
  bits: number;
  /** What the counts of its places and its repeats leave of that. */
  bitsSeen: number;
  /** How many tokens have the random part of an earlier one. */
  repeats: number;
  fields: Field[];
  places: PlaceCounts[];
}

interface Column {
  place: number;
  alphabet: string;
  counts: number[];
  /** Of the steps through the alphabet from one token to the next, which are uniform if the characters are. */
  steps: number[];
}

function columnOf(tokens: string[], layout: TokenLayout, place: number): Column {
  const { alphabet } = layout.places[place];
  const [counts, steps]: number[][] = [0, 1].map(() => Array(alphabet.length).fill(0));
  let previous = -1;
  for (const token of tokens) {
    const symbol = alphabet.indexOf(token[indexOfPlace(layout, place, token.length)]);
    if (symbol === -1) continue;
    counts[symbol]++;
    if (previous !== -1) steps[(symbol - previous + alphabet.length) % alphabet.length]++;
    previous = symbol;
  }
  return { place: place + 1, alphabet, counts, steps };
}

function placeLook({ place, alphabet, counts, steps }: Column): Look {
  const stepName = (step: number): string =>
    step === 0 ? 'the character of the token before' : `a step of ${step} from the token before`;
  const { pValue, finding, cause } = mostExtreme([
    evenness(counts, 'characters', (symbol) => quoted(alphabet[symbol])),
    evenness(steps, 'steps from token to token', stepName),
  ]);
  return { pValue, finding: `at place ${place}, ${finding}`, cause: `at place ${place} of the tokens, ${cause}` };
}

/** The ends of longer tokens may be uneven, as a printed fraction's are, but a place among them that never varies is a flaw. */
function constantTailLooks(tokens: string[], { places, gapAt, alphabet }: TokenLayout): Look[] {
  if (gapAt < places.length) return [];
  const columns: string[] = [];
  for (const token of tokens) {
    // A mark from outside the alphabet opens a suffix.
    for (let place = gapAt; place < token.length && alphabet.includes(token[place]); place++)
      columns[place - gapAt] = (columns[place - gapAt] ?? '') + token[place];
  }
  return columns.flatMap((column, index) => {
    if (column.length < LEAST_TOKENS || !isFixed(column)) return [];
    const counts = alphabet.split('').map((character) => column.split(character).length - 1);
    const { pValue, finding, cause } = evenness(counts, 'characters', (symbol) => quoted(alphabet[symbol]));
    const place = gapAt + index + 1;
    return [
      { pValue, finding: `at place ${place}, ${finding}`, cause: `at place ${place} of the longer tokens, ${cause}` },
    ];
  });
}

function alphabetLook(columns: Column[], alphabet: string): Look {
  const pooled = columns.filter((column) => column.alphabet === alphabet);
  const counts = range(alphabet.length).map((symbol) => sum(pooled.map((column) => column.counts[symbol])));
  const even = evenness(counts, 'characters', (symbol) => quoted(alphabet[symbol]));
  const bias = findModuloBias(counts);
  if (!bias) return even;
  const { pValue, finding, cause } = mostExtreme([even, { ...even, pValue: bias.fits ? bias.pValue : 1 }]);
  if (!bias.fits || bias.pValue === 1) return { pValue, finding, cause };
  const favoured = shortAlphabet(bias.favoured.map((symbol) => alphabet[symbol]).join(''));
  const reduced = `a number below ${figure(bias.sourceSize)} taken modulo ${alphabet.length}`;
  return {
    pValue,
    finding,
    cause: `the characters ${favoured} are ${percent(bias.excess)} too common, which is the modulo bias of ${reduced}`,
  };
}

/** Each token repeats one of those before it with a chance that is known beforehand, so Poisson's Chernoff bound holds. */
function repeatsLook(repeats: number, count: number, bits: number): Look {
  const expected = sum(range(count).map((before) => Math.min(1, before / 2 ** bits)));
  const pValue = repeats > expected ? Math.exp(-deviance(repeats, Math.max(expected, Number.MIN_VALUE))) : 1;
  const finding = `${counted(repeats, 'duplicate')} among ${counted(count, 'token')}, against ${expected < 0.01 ? 'none' : rounded(expected)} expected`;
  return { pValue, finding, cause: `the tokens have ${counted(repeats, 'duplicate')} in their random part` };
}

/** The min-entropy of a place, by its commonest character. */
function minEntropy({ counts }: Column): number {
  return Math.log2(sum(counts) / Math.max(...counts));
}

export function judgeTokens(
  written: string[],
  layout: TokenLayout,
  { samples, budget: stageBudget }: Question,
): Answer<{ tokens: TokensSection }> {
  const { places, isRagged, bits } = layout;
  const tokens = written.filter(({ length }) => (isRagged ? length >= places.length : length === places.length));
  const count = tokens.length;
  const random = range(places.length).filter((place) => places[place].role === 'random');
  const section: TokensSection = {
    name: layout.name ?? null,
    count,
    bits,
    bitsSeen: 0,
    repeats: 0,
    fields: fieldsOf(layout),
    places: [],
  };
  const budget = stageBudget / CHECK_COUNT;
  if (random.length === 0) {
    const finding = 'the tokens have no random part, only fixed text, times and counters';
    const check = judge(
      { pValue: 0, finding, cause: finding },
      { name: 'Random part', budget, samples, samplesNeeded: 0 },
    );
    return { checks: [check], sections: { tokens: section }, samplesRead: samples };
  }

  const columns = random.map((place) => columnOf(tokens, layout, place));
  const placeLooks = columns.map(placeLook);
  const randomParts = tokens.map((token) =>
    random.reduce((part, place) => part + token[indexOfPlace(layout, place, token.length)], ''),
  );
  const repeats = count - new Set(randomParts).size;
  const randomBits = sum(columns.map(({ alphabet }) => Math.log2(alphabet.length)));
  const terms = { budget, samples, samplesNeeded: samplesFor(LEAST_TOKENS, count, samples) };
  const checks = [
    judge(repeatsLook(repeats, count, randomBits), { ...terms, name: 'Duplicate tokens' }),
    judge(alphabetLook(columns, layout.alphabet), { ...terms, name: 'Token alphabet', samplesNeeded: LEAST_TRIALS }),
    judge(mostExtreme([...placeLooks, ...constantTailLooks(tokens, layout)]), { ...terms, name: 'Token places' }),
  ];

  const isFlaw = placeLooks.map(({ pValue }) => pValue * columns.length <= budget);
  const lost = sum(
    columns.map((column, index) =>
      isFlaw[index] || checks[1].outcome === 'fail' ? Math.log2(column.alphabet.length) - minEntropy(column) : 0,
    ),
  );
  // So many repeats come by chance among this many equally likely tokens.
  const bitsByRepeats =
    checks[0].outcome === 'fail' ? Math.log2(((count - repeats) * count) / (2 * repeats) + 1) : bits;
  const counts = columns.map(({ place, alphabet, counts }, index) => ({
    place,
    alphabet,
    counts,
    isFlaw: isFlaw[index],
  }));
  Object.assign(section, { bitsSeen: Math.max(0, Math.min(bits - lost, bitsByRepeats)), repeats, places: counts });
  return { checks, sections: { tokens: section }, samplesRead: Math.min(samples, count * layout.sampled.length) };
}
