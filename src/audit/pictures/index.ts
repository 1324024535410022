// The numbers behind the page's pictures, gathered as the audit reads. Their size does not grow with the input's.
import type { SourceDescription, Symbols } from '../../sources/samples.ts';
import { SampleHead } from '../stages/sample-head.ts';
import { type Autocorrelation, autocorrelation } from './autocorrelation.ts';
import { type Bitmap, toBitmap } from './bitmap.ts';
import { type BitCounts, BitTally, closeUp, type ValueBin, ValueTally } from './counts.ts';
import { type Drift, DriftTally } from './drift.ts';
import { type Spectrum, spectrum } from './spectrum.ts';
import { standardized } from './standardized.ts';

const SIGNAL_SAMPLES: number = 2 ** 19;

/** Null where a picture does not apply, or the samples are too few, or never vary. */
export interface Pictures {
  bitmap: Bitmap;
  histogram: ValueBin[];
  closeUp: ValueBin[] | null;
  bits: BitCounts | null;
  drift: Drift | null;
  autocorrelation: Autocorrelation | null;
  spectrum: Spectrum | null;
}

export interface PictureTally {
  push(symbols: Symbols): void;
  draw(samples: number): Pictures;
}

/** Pictures make no check, and so take no share of the false-alarm budget. */
export function startPictures(description: SourceDescription): PictureTally {
  const head = new SampleHead(description.bitsPerSample, SIGNAL_SAMPLES);
  const values = new ValueTally(0, description.alphabetSize);
  const bits = new BitTally(description);
  const drift = new DriftTally();
  return {
    push(symbols: Symbols): void {
      for (const tally of [head, values, bits, drift]) tally.push(symbols);
    },
    draw(samples: number): Pictures {
      const signal = standardized(head.samples)?.signal;
      return {
        bitmap: toBitmap(head.samples, description),
        histogram: values.finish(description),
        closeUp: closeUp(head.samples, description),
        bits: bits.finish(samples),
        drift: drift.finish(description.lowestValue),
        autocorrelation: signal ? autocorrelation(signal) : null,
        spectrum: signal ? spectrum(signal) : null,
      };
    },
  };
}
