// How much of a signal is noise, from the spectra of short stretches. Tones, chirps and other waveforms fill few of a
// spectrum's bins however they drift, and the geometric mean of a spectrum is the error of the best linear forecast.
import { createFourier } from '../kernels/fourier.ts';
import { mean, range } from '../math/numbers.ts';
import type { StreamShape } from '../predictors/predictor.ts';
import type { Symbols } from '../sources/samples.ts';
import { stepOf } from './grid.ts';

/** Variances are in units of the step between values, and are those of a typical stretch. */
export interface NoiseFloor {
  /** How many samples make up each value of the signal. */
  samplesPerValue: number;
  variance: number;
  /** The variance that no linear forecast explains. */
  unexplained: number;
  /** The variance of white noise that would fill the quieter bins as they are filled. */
  floor: number;
}

/** One way to read the samples as a signal. */
interface Reading {
  samplesPerValue: number;
  valueAt(index: number): number;
}

/** A long stretch tells many tones apart, and a short one follows a fast sweep. */
const STRETCH_LENGTHS: number[] = [256, 1024, 4096, 16_384];
const STRETCHES: number = 5;
/** Over a narrower span, a wrap cannot be told from noise. */
const LEAST_SPAN: number = 16;
const MOST_UNEXPLAINED_OF_WAVEFORM: number = 0.3;
/** The share of the bins that count as the quieter ones. */
const QUIET_SHARE: number = 2 / 3;
/** The logarithm of a noise bin's power falls short of the logarithm of its mean by this much, on average. */
const EULER_GAMMA: number = 0.5772156649;

/** Samples may be signed or not, and bytes may be the parts of wider samples, in either order. */
function readingsOf(samples: Symbols, { bitsPerSample, alphabetSize }: StreamShape): Reading[] {
  return (bitsPerSample === 8 ? [1, 2, 3, 4] : [1]).flatMap((size) => {
    const half = Math.floor(alphabetSize ** size / 2);
    const orders = size === 1 ? [[0]] : [range(size), range(size).reverse()];
    return orders.flatMap((order) => {
      const word = (index: number): number =>
        order.reduce((high, at) => high * alphabetSize + samples[index * size + at], 0);
      const signed = (index: number): number => (word(index) < half ? word(index) : word(index) - 2 * half);
      return [(index: number): number => word(index) - half, signed].map((valueAt) => ({
        samplesPerValue: size,
        valueAt,
      }));
    });
  });
}

/** Returns a function that measures a stretch of this length. */
function createMeter(length: number): (stretch: Float64Array) => Omit<NoiseFloor, 'samplesPerValue'> {
  const fourier = createFourier(length);
  return (stretch) => {
    const [level, step] = [mean(stretch), stepOf(stretch)];
    const signal = stretch.map((value) => (value - level) / step);
    const variance = mean(signal.map((value) => value ** 2));
    // This window leaks about e^-steepness of a tone into the other bins, which must stay below the noise of rounding.
    const steepness = Math.log1p(variance * length) / 2 + 1;
    const window = signal.map((_, index) =>
      Math.exp(steepness * (Math.sqrt(1 - ((2 * index + 1) / length - 1) ** 2) - 1)),
    );
    const gain = length * mean(window.map((weight) => weight ** 2));
    const spectrum = fourier.squaredMagnitudes(signal.map((value, index) => value * window[index]));
    const powers = spectrum
      .subarray(1, length / 2)
      .map((power) => power / gain)
      .sort();
    return {
      variance,
      unexplained: Math.exp(mean(powers.map(Math.log)) + EULER_GAMMA),
      floor: powers[Math.floor(QUIET_SHARE * powers.length)] / -Math.log(1 - QUIET_SHARE),
    };
  };
}

function stretchesOf(
  { samplesPerValue, valueAt }: Reading,
  samples: number,
  length: number,
  count: number,
): Float64Array[] {
  const room = Math.floor(samples / samplesPerValue) - length;
  return range(room < 0 ? 0 : count).map((place) => {
    const start = Math.floor((room * (place + 0.5)) / count);
    return new Float64Array(length).map((_, index) => valueAt(start + index));
  });
}

/** A cast to an integer cuts toward zero, and so puts a step at zero that would pass for noise. */
function uncut(stretch: Float64Array): Float64Array {
  return stretch.map((value) => (value < 0 ? value - 1 : value));
}

/** A sawtooth, such as a counter with a fractional step, as the ramp that it would be if it did not wrap. */
function unwrapped(stretch: Float64Array): Float64Array {
  const steps = stretch.subarray(1).map((value, index) => value - stretch[index]);
  const middle = (Math.min(...steps) + Math.max(...steps)) / 2;
  const span = Math.round(mean(steps.filter((step) => step >= middle)) - mean(steps.filter((step) => step < middle)));
  // Steps that fall into two sizes at random would look the same, but they wander beyond one span.
  if (!(Math.max(...stretch) - Math.min(...stretch) <= span + 1 && span >= LEAST_SPAN)) return stretch;
  let wraps = 0;
  return stretch.map((value, index) => {
    if (steps[index - 1] < middle) wraps++;
    return value + wraps * span;
  });
}

/** The floor under each reading that shows a waveform, at each length of stretch. There is none where the samples look white. */
export function noiseFloors(samples: Symbols, shape: StreamShape): NoiseFloor[] {
  const meters = STRETCH_LENGTHS.map((length) => ({ length, measure: createMeter(length) }));
  // The longest stretch is left out of this first look, which is all that most readings get.
  const showsWaveform = (reading: Reading): boolean =>
    meters.slice(0, -1).some(({ length, measure }) =>
      stretchesOf(reading, samples.length, length, 1)
        .map(measure)
        .some(({ unexplained, variance }) => unexplained < MOST_UNEXPLAINED_OF_WAVEFORM * variance),
    );
  return readingsOf(samples, shape)
    .filter(showsWaveform)
    .flatMap((reading) =>
      meters.flatMap(({ length, measure }) => {
        const stretches = stretchesOf(reading, samples.length, length, STRETCHES);
        return (stretches.length === 0 ? [] : [stretches, stretches.map(uncut), stretches.map(unwrapped)]).map(
          (signal) => {
            const measured = signal.map(measure).sort((a, b) => a.unexplained - b.unexplained);
            return { samplesPerValue: reading.samplesPerValue, ...measured[STRETCHES >> 1] };
          },
        );
      }),
    );
}
