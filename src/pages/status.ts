// A running server: each model's state and margin, the adversary's score, throughput and the audits so far.
import * as Plot from '@observablehq/plot';
import { byteFigure, byteUnit, counted, figure } from '../audit/wording.ts';
import type { AuditSummary, GuardHealth, Health, ModelHealth } from '../wire/evidence.ts';
import { COLORS } from './components/chart.ts';
import { badge, banner, card, facts, finding, note, page, type Tone, table } from './components/layout.ts';
import { lineChart, type Series } from './components/lines.ts';
import { type Content, html, type Markup } from './components/markup.ts';
import { VERDICT_TONES, withoutVerdict } from './components/verdicts.ts';
import { minutesAgo, moment, REFRESH_SECONDS, scoreChart, timeAxis } from './live-parts.ts';

const AUDITS_SHOWN = 20;
const STATUS_TONES: Record<Health['status'], Tone> = { healthy: 'good', degraded: 'warn', unavailable: 'bad' };
const GUARD_SENTENCES: Record<GuardHealth['state'], string> = {
  watching: 'The adversary is attacking.',
  unhealthy: 'The guard is unhealthy.',
  off: 'The adversary is off.',
};

type Margin = NonNullable<ModelHealth['margin']>;

export interface StatusSample {
  /** Milliseconds since 1970. */
  time: number;
  bytesPerSecond: number;
  /** By model name. */
  scoreBits: Record<string, number>;
}

export interface ServerStatus {
  health: Health;
  /** Newest first. */
  audits: AuditSummary[];
  /** Oldest first. */
  history: StatusSample[];
  now: Date;
}

function statusBanner({ health: { status, guard, models }, now }: ServerStatus): Markup {
  const serving = models.filter(({ quarantine }) => !quarantine).length;
  return banner(
    STATUS_TONES[status],
    status.toUpperCase(),
    `Serving ${serving} of ${counted(models.length, 'model')}. ${GUARD_SENTENCES[guard.state]}`,
    guard.reason !== undefined && finding(guard.reason, guard.state === 'unhealthy'),
    facts({
      'As of (UTC)': moment(now.toISOString()),
      'Canary last caught': guard.canaryCaughtAt ? moment(guard.canaryCaughtAt) : 'never',
      'Next audit': guard.nextAuditAt ? moment(guard.nextAuditAt) : 'none planned',
      'Guard restarts': guard.restarts,
    }),
  );
}

function marginSentence({ layers, deepestBroken }: Margin): string {
  if (deepestBroken === 0) return 'The adversary has broken no cut of the network so far.';
  if (deepestBroken === layers) return 'The adversary has broken the whole network.';
  return `The adversary has broken the network when cut to ${deepestBroken} of its ${counted(layers, 'layer')}.`;
}

function marginBar(margin: Margin): Content {
  const tones = Array.from({ length: margin.layers }, (_, layer) => (layer < margin.deepestBroken ? 'bad' : 'good'));
  const layers = tones.map((tone) => html`<i class="${tone}"></i>`);
  return [html`<div class="layers">${layers}</div>`, note(marginSentence(margin))];
}

function modelCard(model: ModelHealth, isFull: boolean): Markup {
  const { name, weightsSha256, quarantine, margin, scoreBits, samplesAttacked } = model;
  return card(
    { title: name, isFull, badge: quarantine ? badge('bad', 'quarantined') : badge('good', 'serving') },
    quarantine && finding(`Quarantined because ${quarantine.reason}.`, true),
    facts({
      'Quarantined since': quarantine && moment(quarantine.since),
      'Safety margin': margin && counted(margin.layers - margin.deepestBroken, 'layer'),
      "Adversary's score": samplesAttacked > 0 ? `${scoreBits.toFixed(1)} bits` : undefined,
      'Samples attacked': figure(samplesAttacked),
      Weights: html`<span title="SHA-256 ${weightsSha256}">${weightsSha256.slice(0, 12)}</span>`,
    }),
    margin && marginBar(margin),
  );
}

function overTime({ history, now }: ServerStatus, value: (sample: StatusSample) => number): Series['points'] {
  return history.map((sample) => [minutesAgo(sample.time, now.getTime()), value(sample)]);
}

function scoreCard(status: ServerStatus): Markup {
  const series = status.health.models.map(({ name }) => ({
    name,
    points: overTime(status, ({ scoreBits }) => scoreBits[name]),
  }));
  return card(
    { title: "The adversary's score" },
    scoreChart(series),
    note(
      'Predictors bet on fresh output, and each bit is a doubling of their stake. Against a healthy model they stay ' +
        'near 0. A model that reaches the alarm, and breaks again on fresh data, is quarantined.',
    ),
  );
}

function throughputCard(status: ServerStatus): Markup {
  const peak = status.history.reduce((most, { bytesPerSecond }) => Math.max(most, bytesPerSecond), 1);
  const [unit, unitBytes] = byteUnit(peak);
  const points = overTime(status, ({ bytesPerSecond }) => bytesPerSecond / unitBytes);
  const latest = byteFigure(status.history.at(-1)?.bytesPerSecond ?? 0);
  return card(
    { title: 'Throughput', badge: badge('plain', `${latest}/s`) },
    lineChart('Bytes served each second', [{ name: 'All models', points }], {
      x: timeAxis(points),
      y: { label: `${unit}/s`, domain: [0, peak / unitBytes], nice: true },
      marks: [Plot.areaY(points, { x: '0', y: '1', fill: COLORS.data, fillOpacity: 0.12 })],
    }),
    note('Random bytes served over HTTP and gRPC, from all models.'),
  );
}

function auditsCard({ audits }: ServerStatus): Markup {
  const rows = audits
    .slice(0, AUDITS_SHOWN)
    .map(({ id, finishedAt, model, trigger, verdict, summary }) => [
      html`<a href="audits/${encodeURIComponent(id)}">${moment(finishedAt)}</a>`,
      badge(VERDICT_TONES[verdict], verdict),
      html`<span class="name">${model.name}</span>`,
      trigger,
      withoutVerdict(summary),
    ]);
  return card(
    { title: 'Audits', isFull: true },
    rows.length === 0
      ? note('No audit has finished yet.')
      : table(['Finished (UTC)', 'Verdict', 'Model', 'Trigger', 'Finding'], rows, []),
    audits.length > AUDITS_SHOWN && note(html`The newest ${AUDITS_SHOWN} of <a href="v1/audits">${audits.length}</a>.`),
  );
}

export function renderStatusPage(status: ServerStatus): string {
  const { models } = status.health;
  return page(
    { kind: 'server', title: 'Status', refreshSeconds: REFRESH_SECONDS },
    statusBanner(status),
    models.map((model, index) => modelCard(model, index % 2 === 0 && index === models.length - 1)),
    scoreCard(status),
    throughputCard(status),
    auditsCard(status),
  );
}
