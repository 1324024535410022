// A monitored source: whether it is well, its entropy over time, the attackers' progress and the alarms so far.
import * as Plot from '@observablehq/plot';
import { figure, rounded } from '../audit/wording.ts';
import type { MonitorStatus, Reading } from '../monitor/status.ts';
import { COLORS } from './components/chart.ts';
import { badge, banner, card, facts, finding, note, page, type Tone, table } from './components/layout.ts';
import { lineChart, type Series } from './components/lines.ts';
import { html, type Markup } from './components/markup.ts';
import { limitLine, minutesAgo, moment, REFRESH_SECONDS, scoreChart, timeAxis } from './live-parts.ts';

const STATE_TONES: Record<MonitorStatus['state'], Tone> = { starting: 'warn', watching: 'good', alarm: 'bad' };

function leadOf({ state, claim, alarms }: MonitorStatus): string {
  if (state === 'alarm') return alarms[0].finding;
  if (state === 'starting') return 'Waiting for the first samples.';
  return claim === undefined ? 'The samples look uniform.' : `Nothing refutes the claim of ${claim} bits a sample.`;
}

function stateBanner(status: MonitorStatus): Markup {
  const { state, trouble, time, readAs, samples, canaryCaughtAt } = status;
  return banner(
    STATE_TONES[state],
    state.toUpperCase(),
    leadOf(status),
    trouble !== undefined && finding(trouble, true),
    facts({
      'As of (UTC)': moment(new Date(time).toISOString()),
      'Read as': readAs,
      Samples: figure(samples),
      'Self-check: a weak generator was last broken': canaryCaughtAt ? moment(canaryCaughtAt) : 'not yet',
    }),
  );
}

function pointsOf(
  { readings, time }: MonitorStatus,
  value: (reading: Reading) => number | undefined,
): Series['points'] {
  return readings.flatMap((reading): Series['points'] => {
    const known = value(reading);
    return known === undefined ? [] : [[minutesAgo(reading.time, time), known]];
  });
}

function entropyCard(status: MonitorStatus): Markup {
  const { claim, estimate } = status;
  const points = pointsOf(status, (reading) => reading.estimate);
  return card(
    { title: 'Entropy', badge: estimate !== undefined && badge('plain', `${estimate.toFixed(2)} bits a sample`) },
    lineChart('The rolling estimate of min-entropy', [{ name: 'Estimate', points }], {
      x: timeAxis(points),
      y: {
        label: 'Bits a sample',
        domain: [0, 1.1 * Math.max(claim ?? 0.1, ...points.map(([, bits]) => bits))],
        nice: true,
      },
      marks: claim === undefined ? [] : limitLine('Claim', claim),
    }),
    note(
      "The least of SP 800-90B's estimates and of what a forecast leaves, on the newest samples. It runs low even for " +
        'a perfect source, so watch its changes. It raises no alarm by itself.',
    ),
  );
}

function scoreCard(status: MonitorStatus): Markup {
  return card(
    { title: "The predictors' score" },
    scoreChart([{ name: 'Best score', points: pointsOf(status, ({ scoreBits }) => scoreBits) }]),
    note(
      'Predictors bet on fresh samples, and each bit is a doubling of their stake. On a sound source they stay near 0.',
    ),
  );
}

function rateCard(status: MonitorStatus): Markup {
  const points = pointsOf(status, ({ samplesPerSecond }) => samplesPerSecond);
  return card(
    { title: 'Rate', badge: badge('plain', `${rounded(status.samplesPerSecond)} a second`) },
    lineChart('Samples read each second', [{ name: 'Samples', points }], {
      x: timeAxis(points),
      y: { label: 'Samples a second', domain: [0, Math.max(1, ...points.map(([, rate]) => rate))], nice: true },
      marks: [Plot.areaY(points, { x: '0', y: '1', fill: COLORS.data, fillOpacity: 0.12 })],
    }),
    note('The health tests see every one of them.'),
  );
}

function attackersCard({ attackers, samples: all }: MonitorStatus): Markup {
  const rows = attackers.map(({ name, rounds, samples }) => [
    name,
    figure(rounds),
    `${rounded((100 * samples) / Math.max(1, all), 2)}%`,
  ]);
  return card(
    { title: 'Attackers' },
    table(['Name', 'Rounds', 'Samples read'], rows, ['Rounds', 'Samples read']),
    note('Each takes the newest samples, as often as the CPU share allows.'),
  );
}

function alarmsCard({ alarms }: MonitorStatus): Markup {
  const rows = alarms.map(({ time, check, finding: text, saved }) => [
    moment(time),
    badge('bad', check),
    html`${text}${saved && note(`The samples are in ${saved.file}`)}`,
  ]);
  return card(
    { title: 'Alarms', isFull: true },
    rows.length === 0 ? note('There has been none.') : table(['Raised (UTC)', 'Check', 'Finding'], rows, []),
  );
}

export function renderMonitorPage(status: MonitorStatus): string {
  const cards = [stateBanner, alarmsCard, entropyCard, scoreCard, rateCard, attackersCard].map((draw) => draw(status));
  return page({ kind: 'monitor', title: status.source, refreshSeconds: REFRESH_SECONDS }, cards);
}
