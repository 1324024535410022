// How often each value and each bit came.
import { sum } from '../../math/numbers.ts';
import type { SourceDescription, Symbols } from '../../sources/samples.ts';
import { digitHistograms, onesByBit } from '../stages/counts/histograms.ts';
import { countWords, noWords, type WordCounts } from '../stages/counts/word-counts.ts';
import { type Band, countBand } from './bands.ts';

const MOST_BINS = 256;
/** Samples that keep to less of the range than this show no shape in a histogram of all of it. */
const CRAMPED_SHARE: number = 1 / 8;

export interface ValueBin {
  firstValue: number;
  lastValue: number;
  count: number;
  expected: number;
  band: Band;
}

export interface BitCounts {
  /** For each bit of a sample, the lowest first. */
  ones: number[];
  band: Band;
}

/** Counts `span` symbols from `first` on, in bins whose width is a power of two. */
export class ValueTally {
  readonly #first: number;
  readonly #shift: number;
  readonly #counts: Float64Array;

  constructor(first: number, span: number) {
    this.#first = first;
    this.#shift = Math.max(0, Math.ceil(Math.log2(span / MOST_BINS)));
    this.#counts = new Float64Array(Math.ceil(span / 2 ** this.#shift));
  }

  push(symbols: Symbols): void {
    const [counts, first, shift] = [this.#counts, this.#first, this.#shift];
    for (let index = 0; index < symbols.length; index++) counts[(symbols[index] - first) >>> shift]++;
  }

  finish({ alphabetSize, lowestValue }: SourceDescription): ValueBin[] {
    const samples = sum(this.#counts);
    const binValues = 2 ** this.#shift;
    const bandFor = (values: number): Band => countBand(samples, values / alphabetSize, this.#counts.length);
    const fullBand = bandFor(binValues);
    return Array.from(this.#counts, (count, bin) => {
      const start = this.#first + bin * binValues;
      // Only the last bin can be narrower.
      const values = Math.min(binValues, alphabetSize - start);
      return {
        firstValue: lowestValue + start,
        lastValue: lowestValue + start + values - 1,
        count,
        expected: (samples * values) / alphabetSize,
        band: values === binValues ? fullBand : bandFor(values),
      };
    });
  }
}

/** For a wide converter that sees a faint signal. */
export function closeUp(symbols: Symbols, description: SourceDescription): ValueBin[] | null {
  let [least, most] = [symbols[0], symbols[0]];
  for (const symbol of symbols) {
    least = Math.min(least, symbol);
    most = Math.max(most, symbol);
  }
  const { alphabetSize } = description;
  if (alphabetSize <= MOST_BINS || least === most || most - least > CRAMPED_SHARE * alphabetSize) return null;
  const tally = new ValueTally(least, most - least + 1);
  tally.push(symbols);
  return tally.finish(description);
}

export class BitTally {
  readonly #description: SourceDescription;
  readonly #words: WordCounts;

  constructor(description: SourceDescription) {
    this.#description = description;
    this.#words = noWords(description.bitsPerSample);
  }

  push(symbols: Symbols): void {
    countWords(this.#words, symbols);
  }

  /** Null where it would repeat the histogram, or where the values do not fill whole bits. */
  finish(samples: number): BitCounts | null {
    const { alphabetSize, bitsPerSample } = this.#description;
    if (bitsPerSample === 1 || alphabetSize < 2 ** bitsPerSample) return null;
    const ones = onesByBit(digitHistograms(this.#words, this.#description));
    return { ones, band: countBand(samples, 0.5, ones.length) };
  }
}
