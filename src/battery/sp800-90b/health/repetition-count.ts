// SP 800-90B section 4.4.1: the repetition count test.
import { PIECE_BYTES, tallyKernel } from '../../../kernels/tallies.ts';
import type { Symbols } from '../../../sources/samples.ts';
import {
  checkClaim,
  conclude,
  type HealthClaim,
  type HealthResult,
  type HealthTest,
  type Stretch,
} from './health-test.ts';

/** The standard's cutoff, with the budget shared among all the samples at which a run could start. */
export function repetitionCutoff({ minEntropy, falseAlarmBudget }: HealthClaim, samples: number): number | null {
  if (minEntropy === 0) return null;
  return 1 + Math.ceil(Math.log2(Math.max(1, samples) / falseAlarmBudget) / minEntropy);
}

export class RepetitionCountTest implements HealthTest {
  #samples: number = 0;
  #longest: Stretch = { start: 0, symbol: 0, count: 0 };
  /** The run that reaches the end of the last chunk. */
  #open: Stretch = { start: 0, symbol: 0, count: 0 };

  push(chunk: Symbols): void {
    const pieceSamples = PIECE_BYTES / chunk.BYTES_PER_ELEMENT;
    for (let start = 0; start < chunk.length; start += pieceSamples)
      this.#scan(chunk.subarray(start, start + pieceSamples));
  }

  #scan(chunk: Symbols): void {
    const kernel = tallyKernel();
    const last = chunk.length - 1;
    let end = this.#measureRunAt(chunk, 0);
    // Nearly every piece holds no record, and then only the runs at its two ends matter.
    if (end <= last && !kernel.mayHoldRun(kernel.load(chunk), this.#longest.count + 1, chunk.BYTES_PER_ELEMENT)) {
      end = this.#measureRunAt(chunk, last);
    }
    while (end <= last) {
      // A record run that starts between `end` and the probe must hold the probe and its neighbour.
      const stride = this.#longest.count;
      let probe = end + stride - 1;
      while (probe < last && chunk[probe] !== chunk[probe + 1]) probe += stride;
      end = this.#measureRunAt(chunk, Math.min(probe, last));
    }
    this.#samples += chunk.length;
  }

  judge(claim: HealthClaim): HealthResult {
    checkClaim(claim);
    const cutoff = repetitionCutoff(claim, this.#samples);
    return conclude({
      test: 'repetitionCount',
      title: 'Repetition count',
      cutoff,
      worst: this.#longest,
      samples: this.#samples,
      minimumSamples: shortestTestableRun(claim),
      finding: `The longest run of one value has length ${this.#longest.count}`,
    });
  }

  /** Returns the index just past the run that holds `index`. */
  #measureRunAt(chunk: Symbols, index: number): number {
    const symbol = chunk[index];
    let start = index;
    let end = index + 1;
    while (start > 0 && chunk[start - 1] === symbol) start--;
    while (end < chunk.length && chunk[end] === symbol) end++;
    if (start === 0 && symbol === this.#open.symbol) start -= this.#open.count;

    const count = end - start;
    if (count > this.#longest.count) this.#longest = { start: this.#samples + start, symbol, count };
    if (end === chunk.length) this.#open = { start: this.#samples + start, symbol, count };
    return end;
  }
}

/** The least number of samples that holds a run as long as its own cutoff. */
function shortestTestableRun(claim: HealthClaim): number {
  let samples = 1;
  for (let cutoff = repetitionCutoff(claim, 1); cutoff !== null && cutoff > samples; ) {
    samples = cutoff;
    cutoff = repetitionCutoff(claim, samples);
  }
  return samples;
}
