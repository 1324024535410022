// Charts are drawn here, in Node, as SVG. With no script to redraw them, each is drawn at every width that the layout
// may give it, and the style sheet shows one: so text is never scaled down to fit a phone.
import * as Plot from '@observablehq/plot';
import { raw } from 'hono/html';
import { parseHTML } from 'linkedom';
import { html, type Markup } from './markup.ts';

export const COLORS = {
  data: 'var(--data)',
  bad: 'var(--bad)',
  band: 'var(--band)',
  muted: 'var(--muted)',
  text: 'var(--text)',
  card: 'var(--card)',
} as const;

const SERIES_COLORS = 6;
const WIDTHS = { 'full-width': 1058, 'half-width': 500, phone: 310 } as const;
const FRAME: Plot.PlotOptions = { height: 240, marginTop: 28, marginRight: 14, marginBottom: 40, marginLeft: 48 };
const AXIS: Plot.ScaleOptions = { labelArrow: 'none', tickSize: 0, tickPadding: 7 };

/** A chart's options at a width in pixels. */
export type Drawing = (width: number) => Plot.PlotOptions;

export function seriesColor(index: number): string {
  return `var(--series-${index % SERIES_COLORS})`;
}

export function svg(description: string, options: Plot.PlotOptions): Markup {
  const drawn = Plot.plot({
    document: parseHTML('<html></html>').document,
    ...FRAME,
    ...options,
    x: { ...AXIS, labelAnchor: 'center', labelOffset: 36, ...options.x },
    y: { ...AXIS, grid: true, tickSpacing: 40, ...options.y },
  });
  drawn.querySelector('style')?.remove();
  // Tenths of a pixel are enough, and halve the page.
  for (const path of Array.from(drawn.querySelectorAll('path'))) {
    path.setAttribute('d', (path.getAttribute('d') ?? '').replace(/(\.\d)\d+(?![\de])/g, '$1'));
  }
  return html`<svg class="${options.className}" viewBox="${drawn.getAttribute('viewBox') ?? ''}" role="img"
aria-label="${description}" fill="currentColor" text-anchor="middle">${raw(drawn.innerHTML)}</svg>`;
}

function atWidths(names: (keyof typeof WIDTHS)[], description: string, draw: Drawing): Markup {
  const drawAt = (className: keyof typeof WIDTHS): Markup =>
    svg(description, { ...draw(WIDTHS[className]), width: WIDTHS[className], className });
  return html`<div>${names.map(drawAt)}</div>`;
}

export function chart(description: string, draw: Drawing): Markup {
  return atWidths(['half-width', 'phone'], description, draw);
}

export function fullChart(description: string, draw: Drawing): Markup {
  return atWidths(['full-width', 'half-width', 'phone'], description, draw);
}

export function legend(entries: [name: string, color: string][]): Markup {
  const swatches = entries.map(([name, color]) => html`<span><i style="background: ${color}"></i>${name}</span>`);
  return html`<div class="legend">${swatches}</div>`;
}

/** Where chance keeps a healthy source, across the whole chart. */
export function chanceBand(low: number, high: number): Plot.Markish {
  return Plot.rect([0], { y1: low, y2: high, fill: COLORS.band });
}

/** Text that stays legible over the marks beneath it. */
export function callouts<Point>(points: Point[], options: Plot.TextOptions): Plot.Markish {
  return Plot.text(points, { fill: COLORS.text, stroke: COLORS.card, strokeWidth: 4, fontWeight: 600, ...options });
}
