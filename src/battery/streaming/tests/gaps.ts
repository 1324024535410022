// Gaps between equal 16-bit words. A word that has not come for a while must be no likelier, and no less likely.
import { binsOfTable, judgeOrderedBins } from '../bounds/bins.ts';
import { kernel, reserveZeroed, tabulate } from '../kernel.ts';
import {
  EARLY,
  GiB,
  KiB,
  lasting,
  type Probe,
  type Sighting,
  type StreamingTest,
  strongest,
  summed,
} from '../probe.ts';
import { MAIN_VIEWS, STREAM, type View } from '../views.ts';
import { between } from '../wording.ts';

const VALUES = 65536;
const COARSE_BINS = 4096;
const COARSE_WIDTH = 64;
const DISTANCE_BINS = 32768;

function judgeGaps(table: Float64Array, width: number): Sighting | undefined {
  const describe = (first: number, last: number): string =>
    `gaps of ${between(first * width + 1, (last + 1) * width)} between equal 16-bit words`;
  return judgeOrderedBins(binsOfTable(table, describe));
}

/** Gaps up to `fineBins` have a bin each, since a generator with a long memory may favour exactly one. */
function gapProbe(view: View, fineBins: number): Probe<Float64Array> {
  return {
    view,
    schedule: lasting(view),
    count: ({ address, bytes }) =>
      tabulate(Float64Array, 2 * (fineBins + COARSE_BINS), (table) => {
        const scratch = reserveZeroed(4 * (VALUES + 2 * (COARSE_BINS * COARSE_WIDTH + 2)));
        kernel.countGaps(address, bytes >> 1, fineBins, COARSE_BINS, COARSE_WIDTH, scratch, table);
      }),
    startTally: summed((table) =>
      strongest([judgeGaps(table.subarray(0, 2 * fineBins), 1), judgeGaps(table.subarray(2 * fineBins), COARSE_WIDTH)]),
    ),
  };
}

/** If each word is the sum of two earlier ones, then a zero makes two words at fixed distances from it equal. */
function sinceZeroProbe(view: View): Probe<Float64Array> {
  return {
    view,
    schedule: EARLY,
    count: ({ address, bytes }) =>
      tabulate(Float64Array, 2 * DISTANCE_BINS, (table) =>
        kernel.countRepeatsSinceZero(address, bytes >> 1, DISTANCE_BINS, reserveZeroed(4 * VALUES), table),
      ),
    startTally: summed((table) =>
      judgeOrderedBins(
        binsOfTable(
          table,
          (first, last) => `repeats of a 16-bit word at ${between(first + 1, last + 1)} words after a zero`,
        ),
      ),
    ),
  };
}

export const gaps: StreamingTest = {
  name: 'Gaps',
  cause: 'equal 16-bit words come at the wrong distances from each other',
  bytesNeeded: 16 * KiB,
  reaches: [{ kind: 'generators with a carry and thousands of words of state', bytes: GiB / 2 }],
  probes: () => [gapProbe(STREAM, 65536), ...MAIN_VIEWS.map((view) => gapProbe(view, 16384)), sinceZeroProbe(STREAM)],
};
