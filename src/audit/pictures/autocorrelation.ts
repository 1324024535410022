import { createFourier } from '../../kernels/fourier.ts';
import { type Band, isOutside, normalBand } from './bands.ts';

const LEAST_SAMPLES = 64;
/** Lags are drawn on a logarithmic axis, in groups about two pixels wide. */
const GROUPS_PER_DOUBLING = 24;
/** Beyond the reach of a detector's bandwidth. */
const FAR_LAG = 64;
/** Correlated samples make every lag noisier than the band allows, so an echo must also stand out from that noise. */
const ECHO_DEVIATIONS = 7;

export interface Correlation {
  lag: number;
  value: number;
}

export interface Autocorrelation {
  samples: number;
  longestLag: number;
  band: Band;
  lagsOutside: number;
  /** The lowest and the highest in each group of neighbouring lags, so that no lone peak is lost. */
  extremes: Correlation[];
  /** A far lag that stands alone, as a delay's does and a tone's does not. */
  echo: Correlation | null;
}

export function strongest(correlations: Correlation[]): Correlation {
  return correlations.reduce((kept, next) => (Math.abs(next.value) > Math.abs(kept.value) ? next : kept));
}

/** At lags 0 to a quarter of the length. By the Wiener-Khinchin theorem: the transform of the power spectrum. */
export function correlationByLag(signal: Float64Array): Float64Array {
  const longestLag = Math.floor(signal.length / 4);
  // Padded by the longest lag, so that the end of the signal does not wrap around to its start.
  const fourier = createFourier(5 * 2 ** Math.ceil(Math.log2(signal.length / 4)));
  const sums = fourier.realParts(fourier.squaredMagnitudes(signal));
  return sums.subarray(0, longestLag + 1).map((sum) => sum / sums[0]);
}

function groupExtremes(values: Float64Array): Correlation[] {
  const extremes: Correlation[] = [];
  for (let first = 1; first < values.length; ) {
    const group = values.subarray(first, Math.ceil(first * 2 ** (1 / GROUPS_PER_DOUBLING)));
    for (const value of new Set([Math.min(...group), Math.max(...group)])) {
      extremes.push({ lag: first + group.indexOf(value), value });
    }
    first += group.length;
  }
  return extremes;
}

function findEcho(values: Float64Array, extremes: Correlation[], band: Band): Correlation | null {
  const candidates = extremes.filter(({ lag }) => lag > FAR_LAG);
  if (candidates.length === 0) return null;
  const peak = strongest(candidates);
  const size = Math.abs(peak.value);
  const far = values.subarray(FAR_LAG);
  const noise = Math.sqrt(far.reduce((sum, value) => sum + value ** 2, 0) / far.length);
  // A slow source's correlation is still falling out there, and a tone's keeps coming back. An echo follows a lull.
  const followsLull = values.subarray(peak.lag / 4, peak.lag / 2).every((value) => Math.abs(value) < size);
  return followsLull && size > band.high && size > ECHO_DEVIATIONS * noise ? peak : null;
}

/** `values` are the correlations of that many `samples`, from lag 0 on. */
export function describeCorrelations(values: Float64Array, samples: number): Autocorrelation {
  const longestLag = values.length - 1;
  const band = normalBand(0, 1 / Math.sqrt(samples), longestLag);
  const extremes = groupExtremes(values);
  const lagsOutside = values.subarray(1).filter((value) => isOutside(value, band)).length;
  return { samples, longestLag, band, lagsOutside, extremes, echo: findEcho(values, extremes, band) };
}

/** `signal` has mean 0. */
export function autocorrelation(signal: Float64Array): Autocorrelation | null {
  return signal.length < LEAST_SAMPLES ? null : describeCorrelations(correlationByLag(signal), signal.length);
}
