// Remainders of wide samples on division by small numbers, and the divisor that all their differences share.
// Scaling, rounding and units leave such marks, which counts of bits hardly show.
import { sum } from '../../../math/numbers.ts';
import { counted, figure } from '../../../sources/figures.ts';
import { judgeBins } from '../bounds/bins.ts';
import { arrayAt } from '../kernel.ts';
import type { Layout } from '../layout.ts';
import {
  KiB,
  opening,
  type Probe,
  priceOfTry,
  type Sighting,
  type StreamingTest,
  type Stretch,
  strongest,
  strongestSoFar,
  summed,
} from '../probe.ts';
import { SAMPLES, STREAM, type View } from '../views.ts';

/** Each group is counted at once, by the remainder on division by its product. */
const DIVISOR_GROUPS: number[][] = [
  [9, 25, 7],
  [11, 13, 17],
  [19, 23, 29],
];

/** The samples if they are wider than a byte, and otherwise the stream's 32-bit words. */
interface Numbers {
  view: View;
  /** How many values they can have. */
  range: number;
  noun: string;
  read(stretch: Stretch): Uint16Array | Uint32Array;
}

function numbersOf({ wordBytes, alphabetSize }: Layout): Numbers {
  const read = ({ address, bytes }: Stretch): Uint16Array | Uint32Array =>
    wordBytes === 2 ? arrayAt(Uint16Array, address, bytes >> 1) : arrayAt(Uint32Array, address, bytes >> 2);
  return wordBytes === 1
    ? { view: STREAM, range: 2 ** 32, noun: '32-bit word', read }
    : { view: SAMPLES, range: alphabetSize, noun: 'sample', read };
}

function judgeRemainders(counts: Float64Array, divisor: number, { range, noun }: Numbers): Sighting {
  const hits = new Float64Array(divisor);
  for (const [remainder, count] of counts.entries()) hits[remainder % divisor] += count;
  const total = sum(hits);
  return judgeBins({
    hits,
    expected: hits.map((_, remainder) => (total * Math.ceil((range - remainder) / divisor)) / range),
    describe: (remainder) =>
      `${noun}s that lie ${remainder} past a multiple of ${divisor}, counting from the lowest value,`,
  });
}

function remainderProbe(numbers: Numbers, divisors: number[]): Probe<Float64Array> {
  const product = divisors.reduce((a, b) => a * b);
  return {
    view: numbers.view,
    schedule: opening(1024 * KiB),
    count(stretch: Stretch): Float64Array {
      const counts = new Float64Array(product);
      for (const value of numbers.read(stretch)) counts[value - Math.floor(value / product) * product]++;
      return counts;
    },
    startTally: summed((counts) => strongest(divisors.map((divisor) => judgeRemainders(counts, divisor, numbers)))),
  };
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

function divisorProbe({ view, range, noun, read }: Numbers): Probe<Sighting> {
  return {
    view,
    schedule: opening(4 * KiB),
    count(stretch: Stretch): Sighting | undefined {
      const values = [...read(stretch)];
      const divisor = values.reduce((kept, value) => greatestCommonDivisor(kept, Math.abs(value - values[0])), 0);
      if (divisor <= 1) return undefined;
      return {
        // Each of fewer than `range` divisors divides a difference with chance 2/3 at most.
        evidence: (values.length - 1) * Math.log(3 / 2) - Math.log(range) - priceOfTry(stretch.segmentIndex),
        finding: `${counted(values.length, noun)} in a row all differ by multiples of ${figure(divisor)}`,
      };
    },
    startTally: strongestSoFar,
  };
}

export const residues: StreamingTest = {
  name: 'Residues',
  cause: 'some remainders on division are too common',
  bytesNeeded: 4 * KiB,
  probes(layout: Layout): Probe[] {
    const numbers = numbersOf(layout);
    return [divisorProbe(numbers), ...DIVISOR_GROUPS.map((divisors) => remainderProbe(numbers, divisors))];
  },
};
