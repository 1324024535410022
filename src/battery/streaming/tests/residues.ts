// Remainders of wide samples on division by small numbers. Scaling, rounding and units leave such marks, which counts
// of bits hardly show.
import { sum } from '../../../math/numbers.ts';
import { judgeBins } from '../bounds/bins.ts';
import { type Numbers, numbersOf } from '../numbers.ts';
import {
  KiB,
  MiB,
  opening,
  type Probe,
  type Sighting,
  type StreamingTest,
  type Stretch,
  strongest,
  summed,
} from '../probe.ts';

/** Each group is counted at once, by the remainder on division by its product. */
const DIVISOR_GROUPS: number[][] = [
  [9, 25, 7],
  [11, 13, 17],
  [19, 23, 29],
];

function judgeRemainders(counts: Float64Array, divisor: number, { range, noun }: Numbers): Sighting | undefined {
  const hits = new Float64Array(divisor);
  for (let remainder = 0; remainder < counts.length; remainder++) hits[remainder % divisor] += counts[remainder];
  const total = sum(hits);
  return judgeBins({
    hits,
    expected: hits.map((_, remainder) => (total * Math.ceil((range - remainder) / divisor)) / range),
    describe: (remainder) =>
      `${noun}s that lie ${remainder} past a multiple of ${divisor}, counting from the lowest value,`,
  });
}

function probe(numbers: Numbers, divisors: number[]): Probe<Float64Array> {
  const product = divisors.reduce((a, b) => a * b);
  return {
    view: numbers.view,
    schedule: opening(MiB, 32),
    count(stretch: Stretch): Float64Array {
      const counts = new Float64Array(product);
      for (const value of numbers.read(stretch)) counts[value - Math.floor(value / product) * product]++;
      return counts;
    },
    startTally: summed((counts) => strongest(divisors.map((divisor) => judgeRemainders(counts, divisor, numbers)))),
  };
}

export const residues: StreamingTest = {
  name: 'Residues',
  cause: 'some remainders on division are too common',
  bytesNeeded: 4 * KiB,
  probes: (layout) => DIVISOR_GROUPS.map((divisors) => probe(numbersOf(layout), divisors)),
};
