// A divisor that all differences between wide samples share, as when a small range is scaled up to a large one.
import { counted, figure } from '../../../sources/figures.ts';
import { type Numbers, numbersOf } from '../numbers.ts';
import {
  KiB,
  opening,
  type Probe,
  priceOfTry,
  type Sighting,
  type StreamingTest,
  type Stretch,
  strongestSoFar,
} from '../probe.ts';

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

function probe({ view, range, noun, read }: Numbers): Probe<Sighting> {
  return {
    view,
    schedule: opening(8 * KiB, 1),
    count(stretch: Stretch): Sighting | undefined {
      const values = [...read(stretch)];
      const divisor = values.reduce((kept, value) => greatestCommonDivisor(kept, Math.abs(value - values[0])), 0);
      if (divisor <= 1) return undefined;
      const price = priceOfTry(divisor - 2) + priceOfTry(stretch.segmentIndex);
      return {
        evidence: (values.length - 1) * Math.log(range / Math.ceil(range / divisor)) - price,
        finding: `${counted(values.length, noun)} in a row all differ by multiples of ${figure(divisor)}`,
      };
    },
    startTally: strongestSoFar,
  };
}

export const divisor: StreamingTest = {
  name: 'Common divisor',
  cause: 'the values lie on a grid',
  bytesNeeded: KiB,
  probes: (layout) => [probe(numbersOf(layout))],
};
