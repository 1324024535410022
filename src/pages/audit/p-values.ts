import * as Plot from '@observablehq/plot';
import type { Check } from '../../audit/check.ts';
import { type Band, countBand, isOutside } from '../../audit/pictures/bands.ts';
import type { Sp80022Section } from '../../audit/stages/sp800-22/index.ts';
import type { Sp80022Row } from '../../audit/stages/sp800-22/results.ts';
import { counted, figure } from '../../audit/wording.ts';
import { TEST_NAMES } from '../../battery/sp800-22/index.ts';
import { range, sum } from '../../math/numbers.ts';
import { COLORS, chanceBand, fullChart, svg } from '../components/chart.ts';
import { badge, card, finding, note } from '../components/layout.ts';
import { type Content, html, type Markup } from '../components/markup.ts';

const BINS = 10;
const TILE: Plot.PlotOptions = {
  width: 190,
  height: 96,
  marginTop: 8,
  marginRight: 6,
  marginBottom: 22,
  marginLeft: 38,
};

function bars(histogram: number[], band?: Band): Plot.Markish {
  return Plot.rectY(histogram, {
    x1: (_, bin) => bin / BINS,
    x2: (_, bin) => (bin + 1) / BINS,
    y2: Plot.identity,
    y1: 0,
    insetLeft: 1,
    insetRight: 1,
    fill: (count) => (band && isOutside(count, band) ? COLORS.bad : COLORS.data),
  });
}

function unevenness({ histogram, total }: Sp80022Row): number {
  return sum(histogram.map((count) => (count - total / BINS) ** 2)) / total;
}

/** A test's rows depend on each other, so no band would hold for their sum. Its least even row stands for it. */
function tile(test: string, allRows: Sp80022Row[], hasFailed: boolean): Content {
  const rows = allRows.filter((row) => row.test === test && row.total > 0);
  const row = rows.toSorted((a, b) => unevenness(b) - unevenness(a)).at(0);
  if (!row) return undefined;
  const band = countBand(row.total, 1 / BINS, BINS * TEST_NAMES.length * rows.length);
  const drawing = svg(`The p-values of ${test}`, {
    ...TILE,
    x: { label: null, domain: [0, 1], ticks: [0, 0.5, 1], tickFormat: String },
    y: { label: null, grid: false, inset: 0, ticks: [0, Math.max(band.high, ...row.histogram)], tickFormat: 'd' },
    marks: [chanceBand(band.low, band.high), bars(row.histogram, band)],
  });
  const which = rows.length > 1 && `, least even of ${rows.length} rows`;
  return html`<div><h3 class="${hasFailed && 'finding bad'}">${test.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')}</h3>${drawing}
<p class="muted">${figure(row.passed)} of ${figure(row.total)} reach 0.01${which}</p></div>`;
}

function pooled(rows: Sp80022Row[]): Content {
  const histogram = range(BINS).map((bin) => sum(rows.map((row) => row.histogram[bin])));
  const total = sum(histogram);
  if (total === 0) return note('The input is too short for any of the tests.');
  return [
    fullChart('The p-values of all tests', () => ({
      height: 200,
      x: { label: 'p-value', domain: [0, 1] },
      y: { label: 'Results', nice: true, tickFormat: (count) => (Number.isInteger(count) ? figure(count) : '') },
      marks: [bars(histogram), Plot.ruleY([total / BINS], { stroke: COLORS.text, strokeDasharray: '5 4' })],
    })),
    note(
      `With fewer than ${BINS} sequences, all ${counted(total, 'result')} share one histogram. A healthy source ` +
        'spreads them roughly along the dashed line. A flaw piles them up at the left.',
    ),
  ];
}

export function pValuesCard({ sequences, sequenceBits, rows }: Sp80022Section, checks: Check[]): Markup {
  const testsThat = (outcome: Check['outcome']): string[] =>
    TEST_NAMES.filter((test) => checks.some((check) => check.name === test && check.outcome === outcome));
  const failed = testsThat('fail');
  const tally = `${failed.length} failed and ${testsThat('pass').length} passed`;
  return card(
    { title: 'SP 800-22 p-values', isFull: true, badge: badge('plain', counted(sequences, 'sequence')) },
    finding(
      `Of ${TEST_NAMES.length} tests, ${tally}, on sequences of ${counted(sequenceBits, 'bit')}.`,
      failed.length > 0,
    ),
    sequences < BINS
      ? pooled(rows)
      : [
          html`<div class="tiles">${TEST_NAMES.map((test) => tile(test, rows, failed.includes(test)))}</div>`,
          note(
            "Each histogram counts one test's p-values, one a sequence. A healthy source spreads them evenly, so every " +
              "bar ends in the band. A flaw piles them up at the left. NIST's formulas are approximate, so over " +
              'thousands of sequences even a perfect source leaves some bands; the verdict does not rest on them.',
          ),
        ],
  );
}
