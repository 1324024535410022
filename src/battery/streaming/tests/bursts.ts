// Bursts: single blocks with far too many ones or too few. A short fault vanishes in counts over a long input.
import { figure } from '../../../sources/figures.ts';
import { arrayAt, kernel, reserve } from '../kernel.ts';
import { type Layout, samplesIn } from '../layout.ts';
import {
  ALWAYS,
  KiB,
  type Probe,
  priceOfTry,
  type Sighting,
  type StreamingTest,
  strongest,
  strongestSoFar,
} from '../probe.ts';
import { STREAM } from '../views.ts';
import { share } from '../wording.ts';

const LEAST_BYTES = 256;

function probe(layout: Layout): Probe<Sighting> {
  const tries = (2 * layout.segmentBytes) / LEAST_BYTES;
  return {
    view: STREAM,
    schedule: ALWAYS,
    count({ address, bytes, segmentIndex }): Sighting | undefined {
      const scores = reserve(4 * Math.floor(bytes / LEAST_BYTES));
      const sightings: Sighting[] = [];
      for (let size = LEAST_BYTES; size <= bytes; size *= 2) {
        const [blocks, bits] = [Math.floor(bytes / size), 8 * size];
        if (size === LEAST_BYTES) kernel.blockScores(address, blocks, size, scores);
        else kernel.addScorePairs(scores, blocks);
        const values = arrayAt(Uint32Array, scores, blocks);
        const excessOf = (block: number): number => Math.abs((values[block] >>> 1) - bits / 2);
        let worst = 0;
        for (let block = 1; block < blocks; block++) if (excessOf(block) > excessOf(worst)) worst = block;
        const start = samplesIn(segmentIndex * layout.segmentBytes + worst * size, layout);
        sightings.push({
          // Hoeffding's bound on both tails.
          evidence: (2 * excessOf(worst) ** 2) / bits - Math.LN2 - priceOfTry(segmentIndex),
          finding: `after ${figure(start)} samples, a bit is 1 in ${share(values[worst] >>> 1, bits, 1 / 2)}`,
        });
      }
      return strongest(sightings, tries);
    },
    startTally: strongestSoFar,
  };
}

export const bursts: StreamingTest = {
  name: 'Bursts',
  cause: 'a stretch has far too many ones or too few',
  bytesNeeded: KiB,
  probes: (layout) => [probe(layout)],
};
