// Collisions: how often a word, or a window of a few bytes, equals an earlier one. A generator that loses state has
// too many. One that shows its whole state, such as a counter through a bijection, has none.
import { hitEvidence } from '../bounds/wealth.ts';
import { kernel, reserveZeroed, tabulate, withScratch } from '../kernel.ts';
import type { Layout } from '../layout.ts';
import { KiB, MiB, opening, type Probe, type StreamingTest, summed } from '../probe.ts';
import { HALVES_OF_64, MAIN_VIEWS, SAMPLES, STREAM, type View } from '../views.ts';
import { against } from '../wording.ts';

const MOST_WINDOWS: number = 2 ** 20;

/**
 * Windows of `windowBytes` that start `step` bytes apart. `newValues` is how many values the part of a window can
 * have that the last did not hold. Batches are long enough for some 128 collisions, where memory allows.
 */
function probe(view: View, windowBytes: number, step: number, newValues: number = 256 ** step): Probe<Float64Array> {
  const batchWindows = Math.min(MOST_WINDOWS, Math.ceil(16 * Math.sqrt(newValues * 256 ** (windowBytes - step))));
  const subject = view === SAMPLES ? 'a sample' : `a window of ${8 * windowBytes} bits, at steps of ${8 * step},`;
  return {
    view,
    schedule: opening(step * Math.max(batchWindows, MOST_WINDOWS / 4), 1024),
    count: ({ address, bytes }) =>
      tabulate(Float64Array, 2, (sums) => {
        const windows = Math.floor((bytes - windowBytes) / step) + 1;
        const slotBits = 1 + Math.ceil(Math.log2(Math.max(1, Math.min(batchWindows, windows))));
        for (let first = 0; first < windows; first += batchWindows) {
          const count = Math.min(batchWindows, windows - first);
          withScratch(() =>
            kernel.countCollisions(
              address + first * step,
              count,
              windowBytes,
              step,
              reserveZeroed(8 * 2 ** slotBits),
              slotBits,
              sums,
            ),
          );
        }
      }),
    startTally: summed(([repeats, rivals]) => ({
      evidence: hitEvidence(repeats, rivals / newValues),
      finding: `${subject} equalled an earlier one ${against(repeats, rivals / newValues)}`,
    })),
  };
}

export const collisions: StreamingTest = {
  name: 'Collisions',
  cause: 'values repeat too often or too seldom',
  bytesNeeded: 16 * KiB,
  reaches: [{ kind: 'generators that never repeat a 32-bit word', bytes: 2 * MiB }],
  probes: ({ wordBytes, alphabetSize, fillsWords }: Layout) => [
    ...[2, 3, 4, 5].map((windowBytes) => probe(STREAM, windowBytes, 1)),
    ...[2, 4, 8].map((windowBytes) => probe(STREAM, windowBytes, windowBytes)),
    ...[...MAIN_VIEWS, ...HALVES_OF_64].map((view) => probe(view, 4, Math.ceil(view.bits / 8))),
    ...(fillsWords || wordBytes === 1 ? [] : [probe(SAMPLES, wordBytes, wordBytes, alphabetSize)]),
  ],
};
