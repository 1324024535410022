// SP 800-22 section 4.2: the proportion of sequences that pass, and the uniformity of their p-values. Both are
// computed as STS's final report computes them, for comparison with it. Neither enters the verdict.
import type { Row } from '../../../battery/sp800-22/index.ts';
import { chiSquareTail } from '../../../math/statistics.ts';

const SIGNIFICANCE = 0.01;
const UNIFORMITY_SIGNIFICANCE = 0.0001;
const BINS = 10;

export interface SecondLevel {
  /** The p-values by tenths. */
  histogram: number[];
  /** Null for fewer than 10 sequences. */
  uniformityP: number | null;
  uniformityStarred: boolean;
  passed: number;
  /** The sequences to which the test applied. */
  total: number;
  proportionStarred: boolean;
}

export function starredRows(rows: Pick<SecondLevel, 'proportionStarred' | 'uniformityStarred'>[]): number {
  return rows.filter((row) => row.proportionStarred || row.uniformityStarred).length;
}

export class PValueTally {
  readonly #histogram: number[] = new Array(BINS).fill(0);
  readonly #dropsZeros: boolean;
  #passed: number = 0;
  #total: number = 0;

  constructor({ test }: Pick<Row, 'test'>) {
    // STS writes 0 for an excursion test that does not apply, and so also drops a p-value that rounds to 0.
    this.#dropsZeros = test.startsWith('RandomExcursions');
  }

  add(pValue: number): void {
    // STS prints six decimals, and reads them back in single precision.
    const printed = Math.fround(Math.round(pValue * 1e6) / 1e6);
    if (Number.isNaN(printed) || (this.#dropsZeros && printed === 0)) return;
    this.#total++;
    if (printed >= SIGNIFICANCE) this.#passed++;
    this.#histogram[Math.min(BINS - 1, Math.floor(printed * BINS))]++;
  }

  summarize(): SecondLevel {
    const [histogram, passed, total] = [this.#histogram, this.#passed, this.#total];
    // STS truncates the expected count and both ends of the interval.
    const expected = Math.floor(total / BINS);
    const statistic = histogram.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
    const uniformityP = expected === 0 ? null : chiSquareTail(statistic, BINS - 1);
    const margin = 3 * Math.sqrt((SIGNIFICANCE * (1 - SIGNIFICANCE)) / total);
    const [fewest, most] = [-margin, margin].map((offset) => Math.floor((1 - SIGNIFICANCE + offset) * total));
    return {
      histogram: [...histogram],
      uniformityP,
      uniformityStarred: uniformityP !== null && uniformityP < UNIFORMITY_SIGNIFICANCE,
      passed,
      total,
      proportionStarred: passed < fewest || passed > most,
    };
  }
}
