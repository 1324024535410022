// Where chance keeps a perfect source. Bands guide the eye, and are no part of the verdict.
import { binomialUpperTail, chiSquareTail, normalCdf } from '../../math/statistics.ts';

/** A perfect source leaves a picture's band, anywhere in it, about this often. */
export const STRAY_CHANCE = 0.001;
const BISECTIONS = 60;

export interface Band {
  low: number;
  high: number;
}

export function isOutside(value: number, { low, high }: Band): boolean {
  return value < low || value > high;
}

/** Each of a picture's `points` gets an equal share of the chance, half of it on either side. */
function bandOf(upperTail: (value: number) => number, range: Band, points: number): Band {
  function lastWithTail(tail: number): number {
    let { low, high } = range;
    for (let step = 0; step < BISECTIONS; step++) {
      const middle = (low + high) / 2;
      if (upperTail(middle) >= tail) low = middle;
      else high = middle;
    }
    return low;
  }
  const tail = STRAY_CHANCE / (2 * points);
  return { low: lastWithTail(1 - tail), high: lastWithTail(tail) };
}

export function normalBand(mean: number, deviation: number, points: number): Band {
  const { high } = bandOf((deviate) => normalCdf(-deviate), { low: -10, high: 10 }, points);
  return { low: mean - high * deviation, high: mean + high * deviation };
}

export function countBand(trials: number, chance: number, points: number): Band {
  const upperTail = (count: number): number => binomialUpperTail(Math.ceil(count), trials, chance);
  const { low, high } = bandOf(upperTail, { low: 0, high: trials }, points);
  return { low: Math.round(low), high: Math.round(high) };
}

/** For white noise's power at one frequency, averaged over `segments`, as a share of its mean. */
export function powerBand(segments: number, points: number): Band {
  return bandOf((power) => chiSquareTail(2 * segments * power, 2 * segments), { low: 0, high: 32 }, points);
}
