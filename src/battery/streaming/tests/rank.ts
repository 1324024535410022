// Binary rank. Each row of a matrix is a window of the stream, and the rank falls short exactly when the parity of
// some bits of the window never changes. Rows start one word apart, so n columns take about n words, not n^2 bits.
// The bound holds although rows overlap: a parity's last bit is new in each row, so each of the 2^n parities stays
// the same over r rows with chance 2^-r.
import { figure } from '../../../sources/figures.ts';
import { kernel, reserve } from '../kernel.ts';
import { KiB, MiB, type Probe, priceOfTry, type Sighting, type StreamingTest, strongestSoFar } from '../probe.ts';
import { FURTHER_VIEWS, MAIN_VIEWS, STREAM, type View } from '../views.ts';

/** How many more rows than columns a matrix has. A shortfall then has chance 2^-64 at most. */
const SPARE_ROWS = 64;
/** The kernel's table of sums of rows. */
const SCRATCH_ROWS = 256;

function probe(view: View, columns: number, step: number): Probe<Sighting> {
  const [rows, rowBytes] = [columns + SPARE_ROWS, columns / 8];
  // The time grows as the cube of the size, so larger matrices wait for more data, and come less often.
  const span = Math.max(rows * step + rowBytes, columns > 2048 ? ((columns / 4096) ** 3 * MiB) / view.thinning : 0);
  return {
    view,
    schedule: { fullUntil: 16 * MiB, sparsest: Math.ceil(columns / 512) ** 3, span },
    count({ address, bytes, segmentIndex }): Sighting | undefined {
      if (bytes < span) return undefined;
      const rank = kernel.rankOfWindows(address, rows, rowBytes, step, reserve((rows + SCRATCH_ROWS) * rowBytes));
      return {
        evidence: (rank < columns ? SPARE_ROWS * Math.LN2 : 0) - priceOfTry(segmentIndex),
        finding: `${figure(rows)} windows of ${figure(columns)} bits, ${8 * step} bits apart, have rank ${figure(rank)}`,
      };
    },
    startTally: strongestSoFar,
  };
}

export const rank: StreamingTest = {
  name: 'Binary rank',
  cause: 'some bits are always the XOR of earlier bits',
  bytesNeeded: KiB,
  reaches: [{ kind: 'generators with a linear rule that spans 8,192 bits', bytes: 8 * MiB }],
  probes: () => [
    ...[128, 256, 512, 1024, 2048, 4096].flatMap((columns) => [4, 8].map((step) => probe(STREAM, columns, step))),
    probe(STREAM, 128, 1),
    probe(STREAM, 8192, 8),
    ...MAIN_VIEWS.flatMap((view) => [128, 512, 2048].map((columns) => probe(view, columns, 1))),
    probe(MAIN_VIEWS[2], 8192, 1),
    ...FURTHER_VIEWS.map((view) => probe(view, 1024, 1)),
  ],
};
