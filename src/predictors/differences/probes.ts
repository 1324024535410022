// A probe is one place to look for a flaw: a difference of bytes that lie a fixed distance apart, read as an angle.
// In a perfect stream that angle is uniform, so every wave over it averages zero.
import { range } from '../../math/numbers.ts';

/** A cosine and a sine over one nibble of a byte, in small integers so that sums are exact. */
export interface Wave {
  /** Turns of the wave as the byte goes from 0 to 256. */
  harmonic: number;
  /** Where the nibble lies: 4 or 0. */
  shift: number;
  /** 16 cosines, and then 16 sines. */
  table: Int8Array;
  /** The mean squares of the two. A sine that is always zero is given 1. */
  cosineSquare: number;
  sineSquare: number;
}

export interface Probe {
  /** In bytes. */
  lag: number;
  /** The difference spans `order` + 1 bytes. */
  order: number;
  isXor: boolean;
  wave: Wave;
}

export const NIBBLE_VALUES = 16;
const AMPLITUDE = 7;
const ORDERS: number[] = [1, 2, 3];

function waveOf(harmonic: number): Wave {
  const shift = harmonic < NIBBLE_VALUES ? 4 : 0;
  const angles = range(NIBBLE_VALUES).map((nibble) => (2 * Math.PI * harmonic * (nibble << shift)) / 256);
  const [cosines, sines] = [Math.cos, Math.sin].map((of) => angles.map((angle) => Math.round(AMPLITUDE * of(angle))));
  const meanSquare = (values: number[]): number =>
    values.reduce((total, value) => total + value * value, 0) / NIBBLE_VALUES || 1;
  const table = Int8Array.from([...cosines, ...sines]);
  return { harmonic, shift, table, cosineSquare: meanSquare(cosines), sineSquare: meanSquare(sines) };
}

/** The powers of two reach every bit of a byte. */
export const WAVES: Wave[] = [1, 2, 3, 4, 8, 16, 32, 64, 128].map(waveOf);

const multiples = (step: number, above: number, upTo: number): number[] =>
  range((upTo - above) / step).map((index) => above + step * (index + 1));

export function probesAt(lags: number[], waves: Wave[], orders: number[] = ORDERS): Probe[] {
  return lags.flatMap((lag) =>
    orders.flatMap((order) => [false, true].flatMap((isXor) => waves.map((wave) => ({ lag, order, isXor, wave })))),
  );
}

/** The simplest first. Long lags are many, so they get the first harmonic alone. */
export const PROBES: Probe[] = [
  ...probesAt([...multiples(1, 0, 16), ...multiples(4, 16, 256)], WAVES),
  ...probesAt(multiples(16, 256, 16_384), WAVES.slice(0, 1)),
];

/** What the bytes before `at` give to the difference that ends there. */
export function earlierTerms(bytes: Uint8Array, at: number, { lag, order, isXor }: Probe): number {
  const first = bytes[at - lag];
  if (order === 1) return (isXor ? first : -first) & 255;
  const second = bytes[at - 2 * lag];
  if (order === 2) return (isXor ? first ^ second : second - 2 * first) & 255;
  const third = bytes[at - 3 * lag];
  return (isXor ? first ^ second ^ third : 3 * (second - first) - third) & 255;
}
