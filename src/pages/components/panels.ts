// Draws what a stage, or any other report, has described as data.
import * as Plot from '@observablehq/plot';
import type { Chart, Columns, ColumnsChart, Item, Panel, RowsChart, TilesChart } from '../../audit/stages/view.ts';
import { COLORS, chanceBand, compact, fullChart, legend, svg } from './chart.ts';
import { badge, bullets, card, finding, folded, note, table } from './layout.ts';
import { type Content, html, type Markup } from './markup.ts';
import { onRow, rowBars, rowChart } from './rows.ts';

const TILE: Plot.PlotOptions = {
  width: 190,
  height: 96,
  marginTop: 8,
  marginRight: 6,
  marginBottom: 22,
  marginLeft: 38,
};
const BAND_COLORS: string[] = [COLORS.band, COLORS.innerBand];

function colorOf({ isFlaw }: { isFlaw?: boolean }): string {
  return isFlaw ? COLORS.bad : COLORS.data;
}

function columnMarks({ columns, band, level }: Columns): Plot.Markish[] {
  const gaps = { insetLeft: 1, insetRight: 1 };
  return [
    band && chanceBand(band.low, band.high),
    Plot.rectY(columns, { x1: 'low', x2: 'high', y1: 0, y2: 'height', fill: colorOf, ...gaps }),
    level === undefined ? undefined : Plot.ruleY([level], { stroke: COLORS.text, strokeDasharray: '5 4' }),
  ];
}

function drawColumns(chart: ColumnsChart): Markup {
  return fullChart(chart.description, () => ({
    height: 200,
    x: { label: chart.xLabel },
    y: { label: chart.yLabel, nice: true },
    marks: columnMarks(chart),
  }));
}

function drawTile(tile: TilesChart['tiles'][number]): Markup {
  const { title, caption, isFlaw, columns, band } = tile;
  const top = Math.max(band?.high ?? 0, ...columns.map(({ height }) => height));
  const drawing = svg(title, {
    ...TILE,
    x: { label: null, ticks: 2, tickFormat: compact },
    y: { label: null, grid: false, inset: 0, ticks: [0, top] },
    marks: columnMarks(tile),
  });
  return html`<div><h3 class="${isFlaw && 'finding bad'}">${title}</h3>${drawing}${note(caption)}</div>`;
}

function drawRows({ label, range, logarithmicTicks: ticks, mark, rows, legend: names, bands = [] }: RowsChart): Markup {
  const tickFormat = (tick: number): string => `${compact(tick)}${tick === range.high ? '+' : ''}`;
  const logarithmic: Plot.ScaleOptions | undefined = ticks && { type: 'symlog', constant: 3, ticks, tickFormat };
  const dot = { y: onRow, r: 5.5, stroke: COLORS.card };
  const drawing = rowChart(label, rows, { label, domain: [range.low, range.high], clamp: true, ...logarithmic }, [
    bands.map(({ low, high }, index) => rowBars(rows, { x1: low, x2: high, stroke: BAND_COLORS[index] })),
    mark === 'bar'
      ? rowBars(rows, { x1: range.low, x2: 'value', stroke: colorOf })
      : Plot.dot(rows, { ...dot, x: 'value', fill: colorOf }),
    Plot.dot(rows, { ...dot, x: 'reference', symbol: 'square', fill: COLORS.text }),
  ]);
  const entries = bands.map(({ name }, index): [string, string] => [name, BAND_COLORS[index]]);
  if (names) entries.push([names.value, COLORS.data], [names.reference, COLORS.text]);
  return html`<div class="stack">${drawing}${entries.length > 0 && legend(entries)}</div>`;
}

function drawChart(chart: Chart): Markup {
  if (chart.kind === 'tiles') return html`<div class="tiles">${chart.tiles.map(drawTile)}</div>`;
  return chart.kind === 'rows' ? drawRows(chart) : drawColumns(chart);
}

/** Charts of rows take half of the width, so they stand beside each other or beside their caption. */
function drawCharts(charts: Chart[], caption: string): Content {
  const drawn = charts.map(drawChart);
  if (charts.some(({ kind }) => kind !== 'rows')) return [drawn, note(caption)];
  if (charts.length % 2 === 1) return html`<div class="pair">${drawn}${note(caption)}</div>`;
  return [html`<div class="pair">${drawn}</div>`, note(caption)];
}

function drawItem(item: Item): Content {
  switch (item.kind) {
    case 'finding':
      return finding(item.text, item.isFlaw);
    case 'note':
      return note(item.text);
    case 'list':
      return item.entries.length > 0 && html`<div>${item.lead}${bullets(item.entries)}</div>`;
    case 'table': {
      const drawn = table(item.headings, item.rows);
      return item.summary === undefined ? drawn : folded(item.summary, drawn);
    }
    case 'charts':
      return drawCharts(item.charts, item.caption);
  }
}

export function panelCard({ title, extent, items }: Panel): Markup {
  return card({ title, isFull: true, badge: extent && badge('plain', extent) }, items.map(drawItem));
}
