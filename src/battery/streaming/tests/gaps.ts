// Gaps between equal 16-bit words. A word that has not come for a while must be no likelier, and no less likely.
import { binsOfTable, judgeOrderedBins } from '../bounds/bins.ts';
import { kernel, reserveZeroed, tabulate } from '../kernel.ts';
import { EARLY, KiB, MAIN, type Probe, type StreamingTest, strongest, summed } from '../probe.ts';
import { MAIN_VIEWS, STREAM, type View } from '../views.ts';
import { between } from '../wording.ts';

const VALUES = 65536;
/** There are this many bins of one gap each, and as many coarse ones. */
export const GAP_BINS = 4096;
export const COARSE_WIDTH = 64;
export const DISTANCE_BINS = 32768;

function gapProbe(view: View): Probe<Float64Array> {
  return {
    view,
    schedule: MAIN,
    count: ({ address, bytes }) =>
      tabulate(Float64Array, 4 * GAP_BINS, (table) => {
        const scratch = reserveZeroed(4 * (VALUES + 2 * (GAP_BINS * COARSE_WIDTH + 2)));
        kernel.countGaps(address, bytes >> 1, GAP_BINS, COARSE_WIDTH, scratch, table);
      }),
    startTally: summed((table) =>
      strongest(
        [1, COARSE_WIDTH].map((width, part) =>
          judgeOrderedBins(
            binsOfTable(
              table.subarray(2 * part * GAP_BINS, 2 * (part + 1) * GAP_BINS),
              (first, last) => `gaps of ${between(first * width + 1, (last + 1) * width)} between equal 16-bit words`,
            ),
          ),
        ),
      ),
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
  probes: () => [...[STREAM, ...MAIN_VIEWS].map(gapProbe), sinceZeroProbe(STREAM)],
};
