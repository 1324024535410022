// A running server: each model's state and margin, the adversary's score, throughput and the audits so far.
import * as Plot from '@observablehq/plot';
import { byteFigure, byteUnit, counted, figure } from '../audit/wording.ts';
import { ALARM_BITS } from '../sentry/gambler.ts';
import type { AuditSummary, GuardHealth, Health, ModelHealth } from '../wire/evidence.ts';
import { COLORS, callout } from './components/chart.ts';
import { badge, banner, card, facts, finding, note, page, type Tone, table } from './components/layout.ts';
import { lineChart, type Series } from './components/lines.ts';
import { type Content, html, type Markup } from './components/markup.ts';
import { VERDICT_TONES, withoutVerdict } from './components/verdicts.ts';

const REFRESH_SECONDS = 5;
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

function moment(iso: string): Markup {
  return html`<time datetime="${iso}">${iso.slice(0, 10)}</time> <time datetime="${iso}">${iso.slice(11, 19)}</time>`;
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
  return history.map((sample) => [(now.getTime() - sample.time) / 60_000, value(sample)]);
}

function timeAxis(status: ServerStatus): Plot.ScaleOptions {
  const oldest = overTime(status, () => 0).at(0)?.[0] ?? 0;
  return { label: 'Minutes ago', domain: [Math.max(1, oldest), 0] };
}

function scoreCard(status: ServerStatus): Markup {
  // A broken model's score runs to thousands of bits, which would press the alarm flat against the axis.
  const [bottom, top] = [-5, 1.25 * ALARM_BITS];
  const series = status.health.models.map(({ name }) => ({
    name,
    points: overTime(status, ({ scoreBits }) => Math.max(bottom, Math.min(top, scoreBits[name]))),
  }));
  return card(
    { title: "The adversary's score" },
    lineChart("The adversary's score against its alarm", series, {
      x: timeAxis(status),
      y: { label: 'Bits', domain: [bottom, top] },
      marks: [
        Plot.ruleY([ALARM_BITS], { stroke: COLORS.bad, strokeDasharray: '5 4' }),
        callout('Alarm', { y: ALARM_BITS, frameAnchor: 'left', dy: -9, dx: 2, fill: COLORS.bad }),
      ],
    }),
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
      x: timeAxis(status),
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
