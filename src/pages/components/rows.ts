// A chart with one named row an item. Names sit above their rows, so that a phone's whole width is left for the scale.
import * as Plot from '@observablehq/plot';
import { COLORS, chart } from './chart.ts';
import type { Markup } from './markup.ts';

const ROW_PIXELS = 40;
const TRACK_PIXELS = 12;
const MARGINS = { marginTop: 0, marginRight: 8, marginBottom: 40, marginLeft: 8 } as const;

export interface Row {
  name: string;
  /** Written at the row's right. */
  figures: string;
}

/** Marks are placed by `y: onRow`, and by the scale `x`. */
export function rowChart(description: string, rows: Row[], x: Plot.ScaleOptions, marks: Plot.Markish[]): Markup {
  const above = { y: onRow, dy: -16 };
  return chart(description, () => ({
    ...MARGINS,
    height: rows.length * ROW_PIXELS + MARGINS.marginBottom,
    x,
    y: { axis: null, grid: false, inset: 0, domain: [rows.length - 0.7, -0.7] },
    marks: [
      Plot.ruleY(rows, { y: onRow, stroke: COLORS.band }),
      marks,
      Plot.text(rows, { ...above, text: 'name', frameAnchor: 'left', fill: COLORS.text }),
      Plot.text(rows, { ...above, text: 'figures', frameAnchor: 'right' }),
    ],
  }));
}

export function onRow(_: unknown, index: number): number {
  return index;
}

/** A thick stretch of each row. */
export function rowBars(rows: Row[], options: Plot.RuleYOptions): Plot.Markish {
  return Plot.ruleY(rows, { y: onRow, strokeWidth: TRACK_PIXELS, ...options });
}
