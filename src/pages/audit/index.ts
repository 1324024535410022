// An audit's report as a page: the verdict and its cause, the pictures that explain it, and then every check.

import { type Check, failures } from '../../audit/check.ts';
import { DIAGNOSIS_TITLE, OUTCOME_WORDS, outline } from '../../audit/outline.ts';
import { STRAY_CHANCE } from '../../audit/pictures/bands.ts';
import type { Pictures } from '../../audit/pictures/index.ts';
import type { StoredReport } from '../../audit/report.ts';
import { howItWasRead } from '../../audit/verdict.ts';
import { capitalized, figure, probability } from '../../audit/wording.ts';
import { bitmapImage } from '../components/bitmap.ts';
import { badge, banner, bullets, card, folded, note, page, type Tone, table } from '../components/layout.ts';
import { type Content, html, type Markup } from '../components/markup.ts';
import { panelCard } from '../components/panels.ts';
import { VERDICT_TONES, withoutVerdict } from '../components/verdicts.ts';
import { autocorrelationCard } from './autocorrelation.ts';
import { histogramCard } from './counts.ts';
import { driftCard } from './drift.ts';
import { extent } from './extent.ts';
import { spectrumCard } from './spectrum.ts';

const OUTCOME_TONES: Record<Check['outcome'], Tone> = {
  pass: 'good',
  fail: 'bad',
  undecided: 'warn',
  'too-little-data': 'warn',
  'not-applicable': 'plain',
};
const BANDS_NOTE: string =
  `A perfect source leaves a picture's grey band about once in ${figure(1 / STRAY_CHANCE)} audits. ` +
  'The pictures explain the verdict, and are no part of it.';

export interface AuditPageOptions {
  /** What was audited, such as a file's name. The model's name by default. */
  title?: string;
}

function verdictBanner({ verdict, reason, summary, input, checks }: StoredReport, opening: string[]): Markup {
  const causes = failures(checks).map(({ name, cause }) => html`<b>${name}:</b> ${cause ?? ''}.`);
  const [conclusion, ...reading] = reason
    ? [`${capitalized(reason)}.`, howItWasRead(input)]
    : [withoutVerdict(summary)];
  return banner(
    VERDICT_TONES[verdict],
    verdict.toUpperCase(),
    conclusion,
    [...reading, ...opening].map((line) => note(line)),
    causes.length > 1 && folded(`What failed: ${causes.length} checks, strongest evidence first`, bullets(causes)),
  );
}

function diagnosisCard({ diagnosis = [] }: StoredReport): Content {
  const faults = diagnosis.map(({ name, evidence, remedy }) => html`<b>${name}:</b> ${evidence} ${note(remedy)}`);
  return faults.length > 0 && card({ title: DIAGNOSIS_TITLE, isFull: true }, bullets(faults));
}

function bitmapCard({ bitmap }: Pictures, { alphabetSize, bitsPerSample, samples }: StoredReport['input']): Markup {
  const key =
    alphabetSize === 2 ** bitsPerSample
      ? `A pixel is a bit, white for 1, with ${bitmap.width} to a row.`
      : `A pixel is a sample, from black to white, with ${bitmap.width} to a row.`;
  return card(
    { title: 'Bitmap', badge: extent(bitmap.samples, samples) },
    bitmapImage('The first samples, row by row', bitmap),
    note(`${key} A healthy source is even static. Vertical lines are a stuck or slow bit, and slanted ones a period.`),
  );
}

function pictureCards(pictures: Pictures, input: StoredReport['input']): Content {
  const { autocorrelation, spectrum, drift } = pictures;
  const missing = (title: string): Markup =>
    card({ title, isFull: true }, note('Not drawn: the samples that it reads are too few, or never vary.'));
  return [
    bitmapCard(pictures, input),
    histogramCard(pictures, input.samples),
    autocorrelation ? autocorrelationCard(autocorrelation, input.samples) : missing('Autocorrelation'),
    spectrum ? spectrumCard(spectrum, input.samples) : missing('Power spectrum'),
    drift ? driftCard(drift, input.samples) : missing('Mean over time'),
  ];
}

function checksCard({ checks }: StoredReport): Markup {
  const rows = checks.map(({ name, outcome, pValue, finding }) => [
    name,
    badge(OUTCOME_TONES[outcome], OUTCOME_WORDS[outcome].toLowerCase()),
    pValue !== null && html`<span class="unbroken">${probability(pValue)}</span>`,
    finding,
  ]);
  return card(
    { title: 'Every check', isFull: true },
    table(['Check', 'Result', 'p-value', 'Finding'], rows, ['p-value']),
  );
}

export async function renderAuditPage(report: StoredReport, { title }: AuditPageOptions = {}): Promise<string> {
  const { input, model, pictures } = report;
  const { opening, leading, panels, notes } = await outline(report);
  return page(
    { kind: 'audit', title: title ?? model?.name ?? 'Report' },
    verdictBanner(report, opening),
    leading.map(panelCard),
    diagnosisCard(report),
    pictures && pictureCards(pictures, input),
    panels.map(panelCard),
    checksCard(report),
    card({ title: 'Notes', isFull: true }, bullets([...notes, ...(pictures ? [BANDS_NOTE] : [])])),
  );
}
