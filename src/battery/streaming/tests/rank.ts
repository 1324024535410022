// Binary rank. Each row of a matrix is a window of the stream, and the rank falls short exactly when the parity of
// some bits of the window never changes. Rows start one word apart, so n columns take about n words, not n^2 bits.
// The bound holds although rows overlap: a parity's last bit is new in each row, so each of the 2^n parities stays
// the same over r rows with chance 2^-r.
import { figure } from '../../../sources/figures.ts';
import { type Address, kernel, reserve, withScratch } from '../kernel.ts';
import type { Layout } from '../layout.ts';
import {
  KiB,
  lasting,
  MiB,
  type Probe,
  priceOfTry,
  type Sighting,
  type StreamingTest,
  SWEEP_BYTES,
  strongest,
  strongestSoFar,
  sweepOffsets,
} from '../probe.ts';
import { FURTHER_VIEWS, LOW_1_OF_32, MAIN_VIEWS, STREAM, type View } from '../views.ts';

/** How many more rows than columns a matrix has. A shortfall then has chance 2^-64 at most. */
const SPARE_ROWS = 64;
/** The kernel's table of sums of rows. */
const SCRATCH_ROWS = 256;

function matrixBytes(columns: number, step: number): number {
  return (columns + SPARE_ROWS) * step + columns / 8;
}

function judgeMatrix(address: Address, columns: number, step: number, segmentIndex: number): Sighting {
  const [rows, rowBytes] = [columns + SPARE_ROWS, columns / 8];
  const rank = withScratch(() =>
    kernel.rankOfWindows(address, rows, rowBytes, step, reserve((rows + SCRATCH_ROWS) * rowBytes)),
  );
  return {
    evidence: (rank < columns ? SPARE_ROWS * Math.LN2 : 0) - priceOfTry(segmentIndex),
    finding: `${figure(rows)} windows of ${figure(columns)} bits, ${8 * step} bits apart, have rank ${figure(rank)}`,
  };
}

/** One matrix at the start of a segment. Its time grows as the cube of its size, so larger ones come less often. */
function probe(view: View, columns: number, step: number, waitsFor: number = 0): Probe<Sighting> {
  const span = Math.max(matrixBytes(columns, step), waitsFor / view.thinning);
  return {
    view,
    schedule: { fullUntil: 16 * MiB, sparsest: Math.ceil(columns / 512) ** 3, span },
    count: ({ address, bytes, segmentIndex }) =>
      bytes < span ? undefined : judgeMatrix(address, columns, step, segmentIndex),
    startTally: strongestSoFar,
  };
}

function sweepingProbe(columns: number, step: number, { segmentBytes }: Layout): Probe<Sighting> {
  return {
    view: STREAM,
    schedule: lasting(STREAM),
    count: (stretch) =>
      strongest(
        sweepOffsets(stretch, matrixBytes(columns, step)).map((offset) =>
          judgeMatrix(stretch.address + offset, columns, step, stretch.segmentIndex),
        ),
        segmentBytes / SWEEP_BYTES,
      ),
    startTally: strongestSoFar,
  };
}

export const rank: StreamingTest = {
  name: 'Binary rank',
  cause: 'some bits are always the XOR of earlier bits',
  bytesNeeded: KiB,
  reaches: [{ kind: 'generators with a linear rule that spans 8,192 bits', bytes: 8 * MiB }],
  probes(layout: Layout): Probe[] {
    // The largest matrices would slow a short audit down, so they wait for more data than they read.
    const longWait = Math.min(8 * MiB, layout.segmentBytes);
    return [
      ...[128, 256, 1024, 2048].flatMap((columns) => [4, 8].map((step) => probe(STREAM, columns, step))),
      probe(STREAM, 128, 1),
      probe(STREAM, 512, 4),
      sweepingProbe(512, 8, layout),
      ...[4, 8].map((step) => probe(STREAM, 4096, step, MiB)),
      probe(STREAM, 8192, 8, longWait),
      ...MAIN_VIEWS.flatMap((view) => [128, 512, 2048].map((columns) => probe(view, columns, 1))),
      probe(LOW_1_OF_32, 8192, 1, longWait),
      ...FURTHER_VIEWS.map((view) => probe(view, 1024, 1)),
    ];
  },
};
