// Remainders on division by 3, of bytes and of blocks at every scale. Rotating a word keeps its remainder or swaps
// 1 with 2, and adding nearly adds remainders. So this sees through generators that only add and rotate.
import { range } from '../../../math/numbers.ts';
import { judgeEach } from '../bounds/windows.ts';
import { countCells, kernel, reserve } from '../kernel.ts';
import { EARLY, KiB, lasting, MiB, type Probe, type Schedule, type StreamingTest, summed } from '../probe.ts';
import { MAIN_VIEWS, STREAM, type View } from '../views.ts';
import { blocksOf } from '../wording.ts';

/** Blocks of `leastBytes`, of twice that and so on, in windows of `length` blocks. */
function probe(view: View, schedule: Schedule, leastBytes: number, levels: number, length: number): Probe<Uint32Array> {
  const sizes = range(levels).map((level) => leastBytes * 2 ** level);
  return {
    view,
    schedule,
    count: ({ address, bytes }) =>
      countCells(levels * 3 ** length, (counters) => {
        const blocks = Math.floor(bytes / leastBytes);
        const residues = reserve(blocks);
        const count = kernel.blockResidues(address, blocks, leastBytes, residues);
        for (let level = 0; level < levels; level++) {
          if (level > 0) kernel.addResiduePairs(residues, count >> level);
          kernel.countResidueWindows(residues, count >> level, length, counters + level * 3 ** length);
        }
      }),
    startTally: summed((counts) =>
      judgeEach(
        counts,
        sizes.map((size) => ({ base: 3, symbols: 3, subject: `the remainders mod 3 of ${blocksOf(size)}` })),
      ),
    ),
  };
}

export const mod3: StreamingTest = {
  name: 'Remainders mod 3',
  cause: 'the remainders of nearby words on division by 3 depend on each other',
  bytesNeeded: 16 * KiB,
  reaches: [{ kind: 'add-and-rotate generators with several words of state', bytes: 16 * MiB }],
  probes: () => [
    // Short blocks are often all ones and left out, which would put the longer blocks above them out of step.
    probe(STREAM, EARLY, 1, 1, 10),
    probe(STREAM, EARLY, 2, 1, 10),
    probe(STREAM, lasting(STREAM), 4, 3, 10),
    probe(STREAM, lasting(STREAM), 32, 6, 9),
    ...MAIN_VIEWS.flatMap((view) => [probe(view, EARLY, 1, 1, 9), probe(view, EARLY, 4, 3, 9)]),
  ],
};
