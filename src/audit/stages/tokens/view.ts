import { z } from 'zod';
import { printable } from '../../../core/printable.ts';
import { sum } from '../../../math/numbers.ts';
import { placesOf, shortAlphabet } from '../../../sources/tokens/describe.ts';
import { countBand, isOutside } from '../../pictures/bands.ts';
import { counted, rounded } from '../../wording.ts';
import { amount, count, size, text } from '../fields.ts';
import { type Columns, defineView, type Item, type Panel, type StageView } from '../view.ts';
import type { DrawsSection } from './draws.ts';
import type { PlaceCounts, TokensSection } from './tokens.ts';
import type { Sections } from './work.ts';

/** A longer token shows its flawed places, and then its first ones. */
const MOST_TILES = 64;
/** Guessing is out of reach from here up. OWASP asks as much of a session's identifier. */
const LEAST_SAFE_BITS = 64;

const ROLE_NAMES = {
  fixed: 'fixed text',
  clock: 'a clock or counter',
  leading: "a number's leading digits",
  random: 'random characters',
};

const schema = z.object({
  tokens: z
    .object({
      name: text.nullable(),
      count,
      bits: amount,
      bitsSeen: amount,
      repeats: count,
      fields: z.array(
        z.object({ role: z.enum(['fixed', 'clock', 'leading', 'random']), alphabet: text, first: size, last: size }),
      ),
      places: z.array(z.object({ place: size, alphabet: text, counts: z.array(count).min(1), isFlaw: z.boolean() })),
    })
    .optional(),
  draws: z
    .object({ rowLength: size, poolSize: size, isSorted: z.boolean(), rowCount: count, counts: z.array(count).min(1) })
    .optional(),
});

function columnsOf(counts: number[], trials: number, chance: number, points: number): Columns {
  const band = countBand(trials, chance, points);
  return {
    columns: counts.map((height, index) => ({ low: index, high: index + 1, height, isFlaw: isOutside(height, band) })),
    band,
    level: trials * chance,
  };
}

function placeChart(places: PlaceCounts[]): Item {
  const shown = places
    .toSorted((a, b) => Number(b.isFlaw) - Number(a.isFlaw))
    .slice(0, MOST_TILES)
    .sort((a, b) => a.place - b.place);
  const points = sum(shown.map(({ counts }) => counts.length));
  const tiles = shown.map(({ place, alphabet, counts, isFlaw }) => ({
    ...columnsOf(counts, sum(counts), 1 / counts.length, points),
    title: `Place ${place}`,
    caption: shortAlphabet(alphabet),
    isFlaw,
  }));
  return {
    kind: 'charts',
    charts: [{ kind: 'tiles', tiles }],
    caption:
      'How often each character of its alphabet came at each random place. Chance keeps the bars within the band.',
  };
}

function tokensPanel({ name, count, bits, bitsSeen, repeats, fields, places }: TokensSection): Panel {
  const isLess = bitsSeen < bits;
  const worth = isLess
    ? `A token has room for ${rounded(bits, 4)} random bits, but these show only about ${Math.round(bitsSeen)}.`
    : `A token is worth ${rounded(bits, 4)} bits, if its generator cannot be predicted.`;
  const rows = fields.map((field) => [
    placesOf(field),
    ROLE_NAMES[field.role],
    field.role === 'fixed' ? printable(field.alphabet) : field.role === 'random' ? shortAlphabet(field.alphabet) : '',
    field.role === 'random' ? rounded((field.last - field.first + 1) * Math.log2(field.alphabet.length), 4) : '',
  ]);
  const isGuessable = bits > 0 && bits < LEAST_SAFE_BITS;
  return {
    title: name === null ? 'Tokens' : `Tokens: ${printable(name)}`,
    extent: `${counted(count, 'token')}, ${counted(repeats, 'duplicate')}`,
    items: [
      { kind: 'finding', text: worth, isFlaw: isLess || bits === 0 },
      ...(isGuessable
        ? [
            {
              kind: 'note' as const,
              text: `Under ${LEAST_SAFE_BITS} bits, a secret is safe only while guesses at it are limited.`,
            },
          ]
        : []),
      { kind: 'table', headings: ['Places', 'Hold', 'Characters', 'Bits'], rows },
      ...(places.length > 0 ? [placeChart(places)] : []),
    ],
  };
}

function drawsPanel({ rowLength, poolSize, isSorted, rowCount, counts }: DrawsSection): Panel {
  const text = `Each row holds ${rowLength} of ${poolSize} values${isSorted ? ', sorted' : ''}. The other checks read the independent bits that the rows hold.`;
  const chartOf = (): Item => ({
    kind: 'charts',
    charts: [
      {
        kind: 'columns',
        description: 'Rows by value',
        xLabel: 'Value, from the lowest',
        yLabel: 'Rows',
        ...columnsOf(counts, rowCount, rowLength / poolSize, poolSize),
      },
    ],
    caption: 'In how many rows each value came. Chance keeps the bars within the band.',
  });
  return {
    title: 'Draws without replacement',
    extent: counted(rowCount, 'row'),
    items: [{ kind: 'finding', text }, ...(rowLength < poolSize ? [chartOf()] : [])],
  };
}

export const view: StageView<Sections> = defineView(schema, ({ tokens, draws }) => [
  ...(tokens ? [tokensPanel(tokens)] : []),
  ...(draws ? [drawsPanel(draws)] : []),
]);
