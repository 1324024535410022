// Float-shaped frequencies. Like a float's exponent, the trailing zeros of a 32-bit window choose a row, and the bits
// above its lowest one choose a cell. So a small table sees a slice of the patterns of up to 26 bits.
import { mean, range, sum } from '../../../math/numbers.ts';
import { counted } from '../../../sources/figures.ts';
import { judgeBins } from '../bounds/bins.ts';
import { logMean, PRIOR_WEIGHTS, WORTH_A_LOOK } from '../bounds/wealth.ts';
import { chiSquare, contextWealth, judgeEach, type Windows, weightsFor } from '../bounds/windows.ts';
import { countCells, kernel } from '../kernel.ts';
import { KiB, lasting, type Probe, type Sighting, type StreamingTest, strongest, summed } from '../probe.ts';
import { MAIN_VIEWS, STREAM, type View } from '../views.ts';
import { varying } from '../wording.ts';

/** The last row takes all windows with more zeros too. */
const ROWS = 12;
const CELL_BITS = 14;
const CELLS: number = 2 ** CELL_BITS;
/** A row whose weight would be less is too thin to bet on. */
const LEAST_WEIGHT = 8;

/** One bet on all rows together. Each has half the counts of the one before, and so gets half the weight. */
function judgeTogether(rows: Uint32Array[], totals: Float64Array, subject: string): Sighting | undefined {
  const filled = range(ROWS).filter((row) => totals[row] >= CELLS / 4);
  const excess = mean(filled.map((row) => chiSquare(rows[row], totals[row]) / (CELLS - 1) - 1));
  if (!(Math.abs(excess) * Math.sqrt((filled.length * CELLS) / 2) >= WORTH_A_LOOK)) return undefined;
  const wealths = weightsFor(rows[0], excess).map((weight) =>
    sum(
      rows.map((row, zeros) =>
        Math.abs(weight) < LEAST_WEIGHT * 2 ** zeros ? 0 : contextWealth(row, CELLS, weight / 2 ** zeros),
      ),
    ),
  );
  return { evidence: logMean(wealths, 2 * PRIOR_WEIGHTS), finding: `the counts of ${subject} ${varying(1 + excess)}` };
}

function judge(counts: Uint32Array, subject: string): Sighting | undefined {
  const rows = range(ROWS).map((row) => counts.subarray(row * CELLS, (row + 1) * CELLS));
  const totals = Float64Array.from(rows, sum);
  const windows = range(ROWS).map(
    (zeros): Windows => ({
      base: 2,
      symbols: CELLS,
      subject: `the bits above bit ${zeros} in ${subject} with no ones below it`,
    }),
  );
  return strongest([
    judgeEach(counts, windows),
    judgeTogether(rows, totals, subject),
    judgeBins({
      hits: totals,
      expected: totals.map((_, zeros) => sum(totals) / 2 ** Math.min(zeros + 1, ROWS - 1)),
      describe: (zeros) => `${subject} with ${counted(zeros, 'trailing zero')}${zeros === ROWS - 1 ? ' or more' : ''}`,
    }),
  ]);
}

/** The windows start `offset` bytes into each 32-bit word. They do not overlap, which keeps the bound exact. */
function probe(view: View, offset: number): Probe<Uint32Array> {
  return {
    view,
    schedule: lasting(view),
    count: ({ address, bytes }) =>
      countCells(ROWS * CELLS, (counters) =>
        kernel.countFloats(address + offset, Math.max(0, bytes - offset) >> 2, ROWS, CELL_BITS, counters),
      ),
    startTally: summed((counts) => judge(counts, offset === 0 ? '32-bit words' : '32-bit windows across two words')),
  };
}

export const floats: StreamingTest = {
  name: 'Float-shaped frequencies',
  cause: 'patterns of up to 26 bits do not come as often as chance would have them',
  bytesNeeded: 4 * KiB,
  probes: () => [STREAM, ...MAIN_VIEWS].flatMap((view) => [0, 2].map((offset) => probe(view, offset))),
};
