// Gathers the results of every sequence into STS's rows and into one check for each test.
import { type Row, type SequenceResult, TEST_NAMES, type TestName } from '../../../battery/sp800-22/index.ts';
import { invalidArgument } from '../../../core/error.ts';
import { type Check, type CheckTerms, judge, lacksData, mostExtreme, notApplicable } from '../../check.ts';
import { counted, figure } from '../../wording.ts';
import { CAUSES } from './causes.ts';
import { TailTally } from './evidence.ts';
import { PValueTally, type SecondLevel, starredRows } from './second-level.ts';

/** Their JSON stays well under the longest string that Node can hold. */
const MOST_P_VALUES = 10_000_000;

export interface Sp80022Row extends Pick<Row, 'test' | 'label'>, SecondLevel {
  /** One for each sequence, null where the test did not apply. Present when asked for. */
  pValues?: (number | null)[];
}

interface RowTally extends Row {
  secondLevel: PValueTally;
  tails: TailTally;
  pValues: (number | null)[] | undefined;
}

export interface Terms extends Pick<CheckTerms, 'budget' | 'samples'> {
  bitsPerSample: number;
  /** The length that was asked for, which a short input does not reach. */
  sequenceBits: number;
}

function passCounts(rows: SecondLevel[]): string {
  // One sequence of a perfect source often has a row below 0.01, and "0 of 1 sequence" would read as a failure.
  if (rows.length > 1 && rows.every(({ total }) => total === 1)) {
    return `p >= 0.01 in ${rows.filter(({ passed }) => passed === 1).length} of ${rows.length} rows`;
  }
  const weakest = rows.reduce((kept, row) => (row.total - row.passed > kept.total - kept.passed ? row : kept));
  const stars = starredRows(rows);
  const where = rows.length === 1 ? '' : ` in the weakest of ${rows.length} rows`;
  const starred = stars === 0 ? '' : `; STS stars ${figure(stars)}`;
  return `p >= 0.01 for ${figure(weakest.passed)} of ${counted(weakest.total, 'sequence')}${where}${starred}`;
}

export class Results {
  sequences: number = 0;
  readonly sequenceBits: number;
  readonly #rows: RowTally[];

  constructor(rows: readonly Row[], sequenceBits: number, keepsPValues: boolean) {
    this.sequenceBits = sequenceBits;
    this.#rows = rows.map((row) => ({
      ...row,
      secondLevel: new PValueTally(row),
      tails: new TailTally(),
      pValues: keepsPValues ? [] : undefined,
    }));
  }

  /** Sequences must come in order: sums of floats depend on it. */
  add(sequences: SequenceResult[]): void {
    this.sequences += sequences.length;
    if (this.#rows[0].pValues && this.sequences * this.#rows.length > MOST_P_VALUES) {
      throw invalidArgument('pValues', `left out when there are more than ${figure(MOST_P_VALUES)} of them`);
    }
    for (const { pValues, tailBounds } of sequences) {
      this.#rows.forEach((row, index) => {
        row.secondLevel.add(pValues[index]);
        row.tails.add(tailBounds[index]);
        row.pValues?.push(Number.isNaN(pValues[index]) ? null : pValues[index]);
      });
    }
  }

  rows(): Sp80022Row[] {
    return this.#rows.map(({ test, label, secondLevel, pValues }) => ({
      test,
      label,
      ...secondLevel.summarize(),
      ...(pValues && { pValues: [...pValues] }),
    }));
  }

  checks(terms: Terms): Check[] {
    return TEST_NAMES.map((test) => this.#check(test, terms));
  }

  #check(name: TestName, { budget, samples, bitsPerSample, sequenceBits }: Terms): Check {
    const rows = this.#rows.filter(({ test }) => test === name);
    const { applicable, recommendedBits } = rows[0];
    const samplesNeeded = Math.ceil(recommendedBits / bitsPerSample);
    const check = applicable
      ? this.#judge(rows, { name, budget, samples, samplesNeeded })
      : lacksData(name, budget, samplesNeeded);
    if (check.outcome === 'fail' || sequenceBits >= recommendedBits) return check;
    return notApplicable(name, budget, `needs sequences of ${figure(recommendedBits)} bits`);
  }

  #judge(rows: RowTally[], terms: CheckTerms): Check {
    const { pValue, finding, row } = mostExtreme(rows.map((row) => ({ ...row.tails.evidence(), row })));
    const where = row.label === '' ? '' : `${row.label}: `;
    const check = judge({ pValue, finding: `${where}${finding}`, cause: CAUSES[row.test] }, terms);
    if (check.outcome !== 'pass') return check;
    const summaries = rows.map(({ secondLevel }) => secondLevel.summarize());
    if (summaries.some(({ total }) => total > 0)) return { ...check, finding: passCounts(summaries) };
    return notApplicable(terms.name, terms.budget, 'the running sum of the bits returns to zero too seldom');
  }
}
