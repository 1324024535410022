// SP 800-90B section 4.4.2: the adaptive proportion test.

import { PIECE_BYTES, tallyKernel } from '../../../kernels/tallies.ts';
import { binomialUpperTail } from '../../../math/statistics.ts';
import type { Symbols } from '../../../sources/samples.ts';
import {
  checkClaim,
  conclude,
  type HealthClaim,
  type HealthResult,
  type HealthTest,
  type Stretch,
} from './health-test.ts';

/** The standard's size of a window, in samples. */
export function proportionWindow(alphabetSize: number): number {
  return alphabetSize <= 2 ? 1024 : 512;
}

/** A window's first sample counts itself, so the rest of its count is binomial over one sample fewer. */
export function proportionCutoff(claim: HealthClaim, windowSize: number, samples: number): number | null {
  const budgetPerWindow = claim.falseAlarmBudget / Math.max(1, Math.ceil(samples / windowSize));
  const chance = 2 ** -claim.minEntropy;
  for (let matches = Math.ceil(chance * (windowSize - 1)); matches < windowSize; matches++) {
    if (binomialUpperTail(matches, windowSize - 1, chance) <= budgetPerWindow) return matches + 1;
  }
  return null;
}

function countMatches(chunk: Symbols, start: number, end: number, symbol: number): number {
  let matches = 0;
  // Only zero has 32 leading zeros. This spares a branch, which on bits would be mispredicted half the time.
  for (let index = start; index < end; index++) matches += Math.clz32(chunk[index] ^ symbol) >> 5;
  return matches;
}

export class AdaptiveProportionTest implements HealthTest {
  readonly #windowSize: number;
  #samples: number = 0;
  #window: Stretch = { start: 0, symbol: 0, count: 0 };
  #fullest: Stretch = { start: 0, symbol: 0, count: 0 };

  constructor(alphabetSize: number) {
    this.#windowSize = proportionWindow(alphabetSize);
  }

  /** Pieces of whole windows are passed over if the kernel finds no record in them, as it nearly always does. */
  push(chunk: Symbols): void {
    const [kernel, windowSize, sampleBytes] = [tallyKernel(), this.#windowSize, chunk.BYTES_PER_ELEMENT];
    let start = (windowSize - (this.#samples % windowSize)) % windowSize;
    this.#count(chunk.subarray(0, start));
    while (chunk.length - start >= windowSize) {
      const left = chunk.length - start;
      const piece = chunk.subarray(start, start + Math.min(PIECE_BYTES / sampleBytes, left - (left % windowSize)));
      const fullest = kernel.fullestWindow(kernel.load(piece), windowSize * sampleBytes, sampleBytes);
      if (fullest > this.#fullest.count) this.#count(piece);
      else this.#samples += piece.length;
      start += piece.length;
    }
    this.#count(chunk.subarray(start));
  }

  #count(chunk: Symbols): void {
    for (let start = 0; start < chunk.length; ) {
      const filled = this.#samples % this.#windowSize;
      if (filled === 0) this.#window = { start: this.#samples, symbol: chunk[start], count: 0 };
      const end = Math.min(chunk.length, (start + this.#windowSize - filled) | 0);
      this.#window.count += countMatches(chunk, start, end, this.#window.symbol);
      if (this.#window.count > this.#fullest.count) this.#fullest = { ...this.#window };
      this.#samples += end - start;
      start = end;
    }
  }

  judge(claim: HealthClaim): HealthResult {
    checkClaim(claim);
    return conclude({
      test: 'adaptiveProportion',
      title: 'Adaptive proportion',
      cutoff: proportionCutoff(claim, this.#windowSize, this.#samples),
      worst: this.#fullest,
      samples: this.#samples,
      minimumSamples: this.#windowSize,
      finding: `In the worst window, one value fills ${this.#fullest.count} of ${this.#windowSize} samples`,
    });
  }
}
