// The power spectrum by Welch's method. The segments do not overlap, which makes the band exact.

import { createFourier, hannWindow } from '../../kernels/fourier.ts';
import { type Band, powerBand } from './bands.ts';

const LEAST_SEGMENTS = 16;
const SEGMENT_SAMPLES = { least: 16, most: 2048 } as const;
/** A Hann window spreads a tone over four bins, so the floor beneath it is taken from well beyond them. */
const FLOOR_REACH = 12;

export interface SpectrumPoint {
  /** In cycles per sample, up to 0.5. */
  frequency: number;
  /** 1 for white noise of the same variance. */
  power: number;
}

export interface Spectrum {
  samples: number;
  points: SpectrumPoint[];
  band: Band;
  /** Narrow peaks above their surroundings, the strongest first. */
  tones: SpectrumPoint[];
}

function isTone(points: SpectrumPoint[], index: number, band: Band): boolean {
  const { power } = points[index];
  const powers = (from: number, to: number): number[] =>
    points.slice(Math.max(0, from), to).map((point) => point.power);
  // Each side on its own, so that neither a slope nor the edge of a filter passes for a peak.
  const floors = [powers(index - FLOOR_REACH, index), powers(index + 1, index + 1 + FLOOR_REACH)]
    .filter((side) => side.length > 0)
    .map((side) => side.sort((a, b) => a - b)[(side.length - 1) >> 1]);
  const isPeak = index > 0 && power === Math.max(...powers(index - 2, index + 3));
  return isPeak && power > band.high * Math.max(1, ...floors.map((floor) => floor / Math.sqrt(band.low)));
}

/** `signal` has mean 0 and variance 1. */
export function spectrum(signal: Float64Array): Spectrum | null {
  const length = Math.min(SEGMENT_SAMPLES.most, 2 ** Math.floor(Math.log2(signal.length / LEAST_SEGMENTS)));
  if (length < SEGMENT_SAMPLES.least) return null;
  const segments = Math.floor(signal.length / length);
  const hann = hannWindow(length);
  const whitePower = segments * hann.reduce((sum, weight) => sum + weight ** 2, 0);
  const points = Array.from({ length: length / 2 }, (_, index) => ({ frequency: (index + 1) / length, power: 0 }));
  const fourier = createFourier(length);
  for (let start = 0; start < segments * length; start += length) {
    const powers = fourier.squaredMagnitudes(hann.map((weight, index) => weight * signal[start + index]));
    for (let bin = 1; bin <= points.length; bin++) points[bin - 1].power += powers[bin] / whitePower;
  }
  const band = powerBand(segments, points.length);
  const tones = points.filter((_, index) => isTone(points, index, band)).sort((a, b) => b.power - a.power);
  return { samples: segments * length, points, band, tones };
}
