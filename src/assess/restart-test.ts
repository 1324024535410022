// Section 3.1.4: the sanity check and the validation test of the restart data.
import { type Dataset, STANDARD_SAMPLES } from '../battery/sp800-90b/dataset.ts';
import { type FullestLine, fullestLine, sanityCutoff } from '../battery/sp800-90b/restart.ts';
import { figure } from '../sources/figures.ts';

export interface RestartDatasets {
  rows: Dataset;
  columns: Dataset;
}

export interface RestartLines {
  fullest: FullestLine;
  /** Min-entropy in bits per sample. Null when the sanity check has already failed. */
  estimate: number | null;
}

export interface RestartSection {
  /** Null when the data were too few to decide. */
  passed: boolean | null;
  /** Why it did not pass, as a clause. */
  reason: string | null;
  /** The highest count of one value that passes the sanity check. */
  cutoff?: number;
  rows?: RestartLines;
  columns?: RestartLines;
}

export function untestedRestarts({ samples }: Dataset): RestartSection {
  const reason = `the restarts hold ${figure(samples.length)} samples, where the test needs ${figure(STANDARD_SAMPLES)}`;
  return { passed: null, reason };
}

function sanityFault(rows: FullestLine, columns: FullestLine, cutoff: number): string {
  const where =
    columns.count > rows.count
      ? `sample ${columns.line + 1} has one value in ${columns.count} of the 1,000 restarts`
      : `one value fills ${rows.count} of the 1,000 samples of restart ${rows.line + 1}`;
  return `${where}, where at most ${cutoff} may`;
}

/** `initial` is the standard's H_I, and `estimate` applies the track's estimators to whole samples. */
export async function testRestarts(
  { rows, columns }: RestartDatasets,
  initial: number,
  estimate: (dataset: Dataset) => Promise<number>,
): Promise<RestartSection> {
  const cutoff = sanityCutoff(initial);
  const [row, column] = [rows, columns].map(({ samples }) => fullestLine(samples));
  const section = (reason: string | null, [ofRows, ofColumns]: (number | null)[]): RestartSection => ({
    passed: reason === null,
    reason,
    cutoff,
    rows: { fullest: row, estimate: ofRows },
    columns: { fullest: column, estimate: ofColumns },
  });
  if (Math.max(row.count, column.count) > cutoff) return section(sanityFault(row, column, cutoff), [null, null]);

  const estimates = await Promise.all([rows, columns].map(estimate));
  const least = Math.min(...estimates);
  const lines = least === estimates[0] ? 'rows' : 'columns';
  const fault = `read by ${lines}, the restarts have ${least.toFixed(3)} bits a sample, less than half of ${initial.toFixed(3)}`;
  return section(least < initial / 2 ? fault : null, estimates);
}
