// What one row's tail bounds say over all sequences. For a perfect source they are independent, and no smaller than
// uniform, so each look below is conservative for any number of sequences.
import { binomialUpperTail, upperGamma } from '../../../math/statistics.ts';
import { mostExtreme } from '../../check.ts';
import { counted, figure, probability } from '../../wording.ts';

/** A fault that comes and goes puts too many sequences below one of these. */
const THRESHOLDS: number[] = [1e-2, 1e-4];

export interface RowEvidence {
  pValue: number;
  finding: string;
}

export class TailTally {
  readonly #countsBelow: number[] = THRESHOLDS.map(() => 0);
  #sequences: number = 0;
  #least: number = 1;
  #leastSequence: number = 0;
  #surprise: number = 0;

  add(tailBound: number): void {
    if (Number.isNaN(tailBound)) return;
    if (tailBound < this.#least) [this.#least, this.#leastSequence] = [tailBound, this.#sequences];
    this.#sequences++;
    this.#surprise -= Math.log(Math.max(tailBound, Number.MIN_VALUE));
    for (let index = 0; tailBound <= THRESHOLDS[index]; index++) this.#countsBelow[index]++;
  }

  evidence(): RowEvidence {
    const sequences = this.#sequences;
    const oneExtreme = {
      pValue: this.#least * sequences,
      finding: `sequence ${figure(this.#leastSequence + 1)} has a conservative p-value of ${probability(this.#least)}`,
    };
    if (sequences === 1) return oneExtreme;
    // Fisher's method, for a faint fault in every sequence.
    const typical = probability(Math.exp(-this.#surprise / sequences));
    const allLow = {
      pValue: upperGamma(sequences, this.#surprise),
      finding: `the conservative p-values of ${counted(sequences, 'sequence')} have a geometric mean of ${typical}, not 0.37`,
    };
    const manyLow = THRESHOLDS.map((threshold, index) => ({
      pValue: binomialUpperTail(this.#countsBelow[index], sequences, threshold),
      finding: `${figure(this.#countsBelow[index])} of ${figure(sequences)} sequences have a conservative p-value below ${threshold}`,
    }));
    return mostExtreme([...manyLow, oneExtreme, allLow]);
  }
}
