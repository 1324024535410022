// What is shown of a stage, as data. The text report and the page both draw it.
import type { ZodType } from 'zod';
import type { Check, Verdict } from '../check.ts';

/** A stretch of a chart's scale. */
export interface Span {
  low: number;
  high: number;
}

/** Upright bars along a numbered axis, such as a histogram. */
export interface Columns {
  columns: (Span & { height: number; isFlaw?: boolean })[];
  /** The heights that chance allows. */
  band?: Span;
  /** The height that is expected, as a dashed line. */
  level?: number;
}

export interface ColumnsChart extends Columns {
  kind: 'columns';
  description: string;
  xLabel: string;
  yLabel: string;
}

/** Small charts side by side. */
export interface TilesChart {
  kind: 'tiles';
  tiles: (Columns & { title: string; caption: string; isFlaw: boolean })[];
}

/** One named row for each item, on one scale. */
export interface RowsChart {
  kind: 'rows';
  label: string;
  range: Span;
  /** Makes the scale linear near 0 and logarithmic beyond, with these ticks. Values past the range stop at its end. */
  logarithmicTicks?: number[];
  mark: 'bar' | 'dot';
  rows: { name: string; figures: string; value: number; reference?: number; isFlaw?: boolean }[];
  /** What the legend calls the values and their references. */
  legend?: { value: string; reference: string };
  /** At most two, the wider first. */
  bands?: (Span & { name: string })[];
}

export type Chart = ColumnsChart | TilesChart | RowsChart;

export type Item =
  | { kind: 'finding'; text: string; isFlaw?: boolean }
  | { kind: 'note'; text: string }
  | { kind: 'list'; lead?: string; entries: string[] }
  /** The page folds a table that has a `summary`, since its charts show the same. */
  | { kind: 'table'; headings: string[]; rows: string[][]; summary?: string }
  /** Only the page has room for charts. The `caption` says how to read them. */
  | { kind: 'charts'; charts: Chart[]; caption: string };

/** A card of the page, and a paragraph of the text. */
export interface Panel {
  title: string;
  /** A few words on how much it covers. */
  extent?: string;
  /** It explains a failure, and so comes straight after the verdict. */
  isLeading?: boolean;
  items: Item[];
}

/** What every report holds, whichever stages ran. */
export interface ReportCore {
  verdict: Verdict;
  input: { samples: number; bitsPerSample: number; alphabetSize: number };
  checks: Pick<Check, 'name' | 'outcome' | 'pValue' | 'budget'>[];
}

export interface StageView<Sections = unknown> {
  /** Checks a stored report before it is drawn. A field that released reports lack must be optional. */
  schema: ZodType;
  show: (report: Sections & ReportCore) => Panel[];
}

/** Ties the two together, so that `show` can read only what `schema` has checked. */
export function defineView<Shown>(
  schema: ZodType<Shown>,
  show: (report: Shown & ReportCore) => Panel[],
): StageView<Shown> {
  return { schema, show };
}
