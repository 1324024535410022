// Parts of the pages that show something while it runs.
import * as Plot from '@observablehq/plot';
import { ALARM_BITS } from '../sentry/gambler.ts';
import { COLORS, callout } from './components/chart.ts';
import { lineChart, type Series } from './components/lines.ts';
import { html, type Markup } from './components/markup.ts';

export const REFRESH_SECONDS = 5;

export function moment(iso: string): Markup {
  return html`<time datetime="${iso}">${iso.slice(0, 10)}</time> <time datetime="${iso}">${iso.slice(11, 19)}</time>`;
}

/** Both are in milliseconds since 1970. */
export function minutesAgo(time: number, now: number): number {
  return (now - time) / 60_000;
}

/** For points that are placed by `minutesAgo`, oldest first. */
export function timeAxis(points: Series['points']): Plot.ScaleOptions {
  return { label: 'Minutes ago', domain: [Math.max(1, points.at(0)?.[0] ?? 0), 0] };
}

export function limitLine(name: string, y: number): Plot.Markish[] {
  return [
    Plot.ruleY([y], { stroke: COLORS.bad, strokeDasharray: '5 4' }),
    callout(name, { y, frameAnchor: 'left', dy: -9, dx: 2, fill: COLORS.bad }),
  ];
}

export function scoreChart(scores: Series[]): Markup {
  // A broken stream's score runs to thousands of bits, which would press the alarm flat against the axis.
  const [bottom, top] = [-5, 1.25 * ALARM_BITS];
  const series = scores.map(
    ({ name, points }): Series => ({
      name,
      points: points.map(([x, bits]) => [x, Math.max(bottom, Math.min(top, bits))]),
    }),
  );
  return lineChart("The adversary's score against its alarm", series, {
    x: timeAxis(series.at(0)?.points ?? []),
    y: { label: 'Bits', domain: [bottom, top] },
    marks: limitLine('Alarm', ALARM_BITS),
  });
}
