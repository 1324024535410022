// Tones, from one transform of the whole signal. The spectrum's short segments would miss one as slow as mains hum.

import { createFourier, hannWindow } from '../../kernels/fourier.ts';
import { median, sum } from '../../math/numbers.ts';

/** A tone is the highest bin within this many, and its floor is taken from them. */
const REACH = 32;
/** A slower wave cannot be told from drift. */
const LEAST_CYCLES = 8;
/** Noise is exponential in each bin, and passes this multiple of its median once in 2^50. */
const TONE_OVER_FLOOR = 50;
const LEAST_BIN_SHARE = 1e-4;
/** More lines than this are the harmonics of a repeat, which is better told as an echo. */
const MOST_TONES = 32;

export interface Tone {
  /** In cycles per sample. */
  frequency: number;
  /** Of the signal's power. */
  share: number;
}

export interface Separation {
  /** The strongest first. */
  tones: Tone[];
  /** The correlation of what they leave, at lags 0 to a quarter of the length. */
  correlations: Float64Array;
}

function around(powers: Float64Array, bin: number): Float64Array {
  return powers.subarray(Math.max(0, bin - REACH), bin + REACH + 1);
}

/** The higher side's, so that the edge of a filter does not pass for a peak. */
function floorAt(powers: Float64Array, bin: number): number {
  const sides = [powers.subarray(Math.max(0, bin - REACH), bin), powers.subarray(bin + 1, bin + REACH + 1)];
  return Math.max(...sides.map(median));
}

function toneBins(powers: Float64Array, leastPower: number): number[] {
  const bins: number[] = [];
  for (let bin = LEAST_CYCLES; bin <= powers.length / 2; bin++) {
    const isPeak = powers[bin] > leastPower && powers[bin] === Math.max(...around(powers, bin));
    if (!isPeak || powers[bin] < TONE_OVER_FLOOR * floorAt(powers, bin)) continue;
    bins.push(bin);
    bin += REACH;
  }
  return bins.length > MOST_TONES ? [] : bins;
}

/** Centred as the window weighs it. The window hides a wild first sample, whose pull on the mean would pass for drift. */
function windowed(signal: Float64Array): Float64Array {
  const window = hannWindow(signal.length);
  // Taken about one of the samples, so that a flat stretch comes to exactly 0.
  const offsets = signal.map((value) => value - signal[signal.length >> 1]);
  const level = sum(window.map((weight, at) => weight * offsets[at])) / sum(window);
  return window.map((weight, at) => weight * (offsets[at] - level));
}

/** A tone's correlation never dies, and would hide both a source's bandwidth and its echo. Undefined for a flat signal. */
export function separateTones(signal: Float64Array): Separation | undefined {
  const length = 2 ** Math.ceil(Math.log2(signal.length));
  const fourier = createFourier(length);
  const powers = fourier.squaredMagnitudes(windowed(signal)).slice();
  const total = sum(powers);
  if (total === 0) return undefined;
  const tones = toneBins(powers, LEAST_BIN_SHARE * total).map((bin): Tone => {
    const [floor, before] = [floorAt(powers, bin), sum(powers)];
    // The window spreads a tone evenly about its true frequency.
    const lobe = powers.subarray(bin - 4, bin + 5);
    const centre = bin - 4 + sum(lobe.map((power, at) => power * at)) / sum(lobe);
    for (const mirrored of [bin, length - bin]) around(powers, mirrored).fill(floor / Math.LN2);
    return { frequency: centre / length, share: Math.max(0, before - sum(powers)) / total };
  });
  const sums = fourier.realParts(powers).subarray(0, signal.length / 4 + 1);
  return { tones: tones.sort((a, b) => b.share - a.share), correlations: sums.map((value) => value / sums[0]) };
}
