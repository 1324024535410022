// A training run: its curves, and the generator's output before and after.
import { toBitmap } from '../audit/pictures/bitmap.ts';
import { figure } from '../sources/figures.ts';
import { bitmapImage } from './components/bitmap.ts';
import { card, facts, note, page } from './components/layout.ts';
import { lineChart, type Series } from './components/lines.ts';
import type { Markup } from './components/markup.ts';

export { BITMAP_BYTES } from '../audit/pictures/bitmap.ts';

const BYTES = { bitsPerSample: 8, alphabetSize: 256, bitOrder: 'msb' } as const;

export interface TrainingRun {
  name: string;
  /** Everything that shaped the run. */
  settings: object;
  /** Each row has a `step`, and may lack any other metric. */
  log: Record<string, number>[];
  /** The start of one seeded stream, from the untrained network and from the trained one. */
  before: Uint8Array;
  after: Uint8Array;
  /** A sentence on each chart, by its metric's name up to any colon or trailing digits. */
  metricNotes?: Record<string, string>;
}

/** Metrics share a chart if they differ only in a trailing number, as edge1 and edge2 do, or only after a colon. */
function seriesByStem(log: TrainingRun['log']): Map<string, Series[]> {
  const charts = new Map<string, Series[]>();
  for (const name of new Set(log.flatMap(Object.keys))) {
    if (name === 'step') continue;
    const [title, label = name] = name.split(': ');
    const stem = title.replace(/(?<=\D)\d+$/, '');
    const points: Series['points'] = log.filter((row) => name in row).map((row) => [row.step, row[name]]);
    charts.set(stem, [...(charts.get(stem) ?? []), { name: label, points }]);
  }
  return charts;
}

function bitmapCard(title: string, bytes: Uint8Array, sentence: string): Markup {
  return card({ title }, bitmapImage(`The generator's bits: ${title}`, toBitmap(bytes, BYTES)), note(sentence));
}

function settingText(value: unknown): string {
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

export function renderTrainingPage({ name, settings, log, before, after, metricNotes = {} }: TrainingRun): string {
  const sentences = new Map(Object.entries(metricNotes));
  const charts = [...seriesByStem(log)];
  return page(
    { kind: 'training run', title: name },
    bitmapCard('Before training', before, 'The start of a seeded stream, a pixel a bit. Any stripe or grid is a flaw.'),
    bitmapCard(
      `After ${figure(log.at(-1)?.step ?? 0)} steps`,
      after,
      'The same stream. A healthy generator gives even static, but so do many weak ones: only an audit can tell.',
    ),
    charts.map(([stem, series]) =>
      card(
        { title: stem },
        lineChart(`${stem} at each step`, series, { x: { label: 'Step' }, y: { nice: true }, marginTop: 10 }),
        sentences.has(stem) && note(sentences.get(stem)),
      ),
    ),
    card(
      { title: 'Settings', isFull: charts.length % 2 === 0 },
      facts(Object.fromEntries(Object.entries(settings).map(([setting, value]) => [setting, settingText(value)]))),
    ),
  );
}
