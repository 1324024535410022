import * as Plot from '@observablehq/plot';
import { chart, legend, seriesColor } from './chart.ts';
import { html, type Markup } from './markup.ts';

export interface Series {
  name: string;
  points: [x: number, y: number][];
}

/** One line a series. Names go in the legend, where the page escapes and wraps them. */
export function lineChart(description: string, series: Series[], options: Plot.PlotOptions): Markup {
  const drawing = chart(description, () => ({
    ...options,
    marks: [
      options.marks,
      series.map(({ points }, index) => [
        Plot.line(points, { stroke: seriesColor(index), strokeWidth: 1.75 }),
        Plot.dot(points.slice(-1), { fill: seriesColor(index), r: 3 }),
      ]),
    ],
  }));
  return html`${drawing}${series.length > 1 && legend(series.map(({ name }, index) => [name, seriesColor(index)]))}`;
}
