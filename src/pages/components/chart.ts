// Charts are drawn here, in Node, as SVG. With no script to redraw them, each is drawn at every width that the layout
// may give it, and the style sheet shows one: so text is never scaled down to fit a phone.
import * as Plot from '@observablehq/plot';
import { raw } from 'hono/html';
import { parseHTML } from 'linkedom';
import { figure } from '../../sources/figures.ts';
import { html, type Markup } from './markup.ts';

export const COLORS = {
  data: 'var(--data)',
  bad: 'var(--bad)',
  band: 'var(--band)',
  innerBand: 'var(--inner-band)',
  text: 'var(--text)',
  card: 'var(--card)',
} as const;

const SERIES_COLORS = 6;
const WIDTHS = { 'full-width': 1082, 'half-width': 512, phone: 310 } as const;
const FRAME: Plot.PlotOptions = { height: 240, marginTop: 28, marginRight: 14, marginBottom: 40, marginLeft: 56 };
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
    x: { ...AXIS, labelAnchor: 'center', labelOffset: 36, tickSpacing: 90, ...options.x },
    y: { ...AXIS, grid: true, tickSpacing: 40, inset: 6, tickFormat: compact, ...options.y },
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

/** Such as 0, 500 and 1.25M. */
export const compact: (value: number) => string = new Intl.NumberFormat('en-US', {
  notation: 'compact',
  maximumSignificantDigits: 6,
}).format;

/** Ticks at the multiples of a power of two, as many as fit: codes and bit numbers have no halves. */
export function wholeTicks(lowest: number, highest: number, width: number): Plot.ScaleOptions {
  // Over a span of millions, three digits tell the ticks apart.
  const tickFormat = highest - lowest > 1e6 ? (tick: number): string => compact(Number(tick.toPrecision(3))) : figure;
  const labelPixels = 14 + 7 * Math.max(tickFormat(lowest).length, tickFormat(highest).length);
  const step = 2 ** Math.max(0, Math.ceil(Math.log2(((highest - lowest) * labelPixels) / (width - 70))));
  const first = Math.ceil(lowest / step);
  const ticks = Array.from({ length: Math.floor(highest / step) - first + 1 }, (_, index) => (first + index) * step);
  return { ticks, tickFormat };
}

/** Where chance keeps a healthy source, across the whole chart. */
export function chanceBand(low: number, high: number): Plot.Markish {
  return Plot.rect([0], { y1: low, y2: high, fill: COLORS.band });
}

/** Text that stays legible over the marks beneath it. */
export function callout(text: string, options: Plot.TextOptions): Plot.Markish {
  return Plot.text([text], { fill: COLORS.text, stroke: COLORS.card, strokeWidth: 4, fontWeight: 600, ...options });
}
