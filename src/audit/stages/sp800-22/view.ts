import { z } from 'zod';
import { TEST_NAMES } from '../../../battery/sp800-22/index.ts';
import { range, sum } from '../../../math/numbers.ts';
import { withOutcome } from '../../check.ts';
import { type Band, countBand, isOutside } from '../../pictures/bands.ts';
import { counted, figure } from '../../wording.ts';
import { count, share, text } from '../fields.ts';
import { type Columns, defineView, type Item, type Panel, type ReportCore, type TilesChart } from '../view.ts';
import { starredRows } from './second-level.ts';

const BINS = 10;

const row = z.object({
  test: text,
  label: text,
  passed: count,
  total: count,
  histogram: z.array(count).length(BINS),
  uniformityP: share.nullable(),
  proportionStarred: z.boolean(),
  uniformityStarred: z.boolean(),
  pValues: z.array(z.number().nullable()).optional(),
});
const section = z.object({ sequences: count, sequenceBits: count, unusedBits: count, rows: z.array(row) });

type Row = z.infer<typeof row>;
type Section = z.infer<typeof section>;

function columnsOf(histogram: number[], band?: Band): Columns['columns'] {
  return histogram.map((height, bin) => ({
    low: bin / BINS,
    high: (bin + 1) / BINS,
    height,
    isFlaw: band && isOutside(height, band),
  }));
}

function unevenness({ histogram, total }: Row): number {
  return sum(histogram.map((count) => (count - total / BINS) ** 2)) / total;
}

/** A test's rows depend on each other, so no band would hold for their sum. Its least even row stands for it. */
function tileOf(test: string, allRows: Row[], isFlaw: boolean): TilesChart['tiles'] {
  const rows = allRows.filter((row) => row.test === test && row.total > 0);
  const row = rows.toSorted((a, b) => unevenness(b) - unevenness(a)).at(0);
  if (!row) return [];
  const band = countBand(row.total, 1 / BINS, BINS * TEST_NAMES.length * rows.length);
  const which = rows.length > 1 ? `Least even of ${rows.length} variants: ` : '';
  const caption = `${which}${figure(row.passed)} of ${figure(row.total)} sequences passed (p ≥ 0.01)`;
  const title = test.replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
  return [{ title, caption, isFlaw, band, columns: columnsOf(row.histogram, band) }];
}

function histogramOfEach(rows: Row[], failed: string[]): Item {
  return {
    kind: 'charts',
    charts: [{ kind: 'tiles', tiles: TEST_NAMES.flatMap((test) => tileOf(test, rows, failed.includes(test))) }],
    caption:
      "Each histogram counts one test's p-values, one a sequence. A healthy source spreads them evenly, so every " +
      "bar ends in the band. A flaw piles them up at the left. NIST's formulas are approximate, so over " +
      'thousands of sequences even a perfect source leaves some bands; the verdict does not rest on them.',
  };
}

function histogramOfAll(rows: Row[]): Item {
  const histogram = range(BINS).map((bin) => sum(rows.map((row) => row.histogram[bin])));
  const total = sum(histogram);
  if (total === 0) return { kind: 'note', text: 'The input is too short for any of the tests.' };
  const labels = { description: 'The p-values of all tests', xLabel: 'p-value', yLabel: 'Results' };
  return {
    kind: 'charts',
    charts: [{ kind: 'columns', ...labels, columns: columnsOf(histogram), level: total / BINS }],
    caption:
      `With fewer than ${BINS} sequences, all ${counted(total, 'result')} share one histogram. A healthy source ` +
      'spreads them roughly along the dashed line. A flaw piles them up at the left.',
  };
}

function notesOn({ sequenceBits, unusedBits, rows }: Section): Item[] {
  const stars = starredRows(rows);
  const unused =
    unusedBits < sequenceBits
      ? `Only the other checks saw the last ${counted(unusedBits, 'bit')}.`
      : 'The sequences are spread over the input. --every-sequence tests all of it.';
  const starred = `NIST's STS would star ${stars} of ${rows.length} rows. It often stars a perfect source, so stars decide nothing.`;
  return [...(unusedBits > 0 ? [unused] : []), ...(stars > 0 ? [starred] : [])].map((text) => ({ kind: 'note', text }));
}

function pValuesTable(rows: Row[]): Item {
  return {
    kind: 'table',
    summary: 'Every p-value',
    headings: ['Test', 'Row', 'Passed', 'Uniformity', 'p-values'],
    rows: rows.map((row) => [
      row.test,
      row.label,
      `${row.passed}/${row.total}${row.proportionStarred ? ' *' : ''}`,
      `${row.uniformityP?.toFixed(6) ?? '-'}${row.uniformityStarred ? ' *' : ''}`,
      (row.pValues ?? []).map((pValue) => pValue?.toFixed(6) ?? '-').join(' '),
    ]),
  };
}

function panelOf(section: Section, checks: ReportCore['checks']): Panel {
  const { sequences, sequenceBits, rows } = section;
  const [failed, passed] = (['fail', 'pass'] as const).map((outcome) =>
    TEST_NAMES.filter((test) => withOutcome(checks, outcome).some(({ name }) => name === test)),
  );
  const tally = `${failed.length} failed and ${passed.length} passed`;
  const tested = `${counted(sequences, 'sequence')} of ${counted(sequenceBits, 'bit')}`;
  return {
    title: 'SP 800-22 p-values',
    items: [
      { kind: 'finding', text: `Of ${TEST_NAMES.length} tests, ${tally}, on ${tested}.`, isFlaw: failed.length > 0 },
      sequences < BINS ? histogramOfAll(rows) : histogramOfEach(rows, failed),
      ...notesOn(section),
      ...(rows[0]?.pValues ? [pValuesTable(rows)] : []),
    ],
  };
}

export const view = defineView(z.object({ sp80022: section.optional() }), ({ sp80022, checks }) =>
  sp80022 ? [panelOf(sp80022, checks)] : [],
);
