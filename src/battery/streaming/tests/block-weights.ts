// Weights at every scale. Each block is heavy or light, by its count of ones, and runs of those marks are counted.
// Long blocks see a generator that draws on its output of thousands of words before.
import { range } from '../../../math/numbers.ts';
import { judgeEach } from '../bounds/windows.ts';
import { countCells, kernel, reserve } from '../kernel.ts';
import { EARLY, KiB, lasting, type Probe, type Schedule, type StreamingTest, summed } from '../probe.ts';
import { FURTHER_VIEWS, HALVES_OF_64, MAIN_VIEWS, STREAM, type View } from '../views.ts';
import { blocksOf } from '../wording.ts';

/** Blocks of `leastBytes`, of twice that and so on, in windows of `length` blocks. */
function probe(view: View, schedule: Schedule, leastBytes: number, levels: number, length: number): Probe<Uint32Array> {
  const sizes = range(levels).map((level) => leastBytes * 2 ** level);
  return {
    view,
    schedule,
    count: ({ address, bytes }) =>
      countCells(levels * 2 ** length, (counters) => {
        const scores = reserve(4 * Math.floor(bytes / leastBytes));
        for (const [level, size] of sizes.entries()) {
          const blocks = Math.floor(bytes / size);
          if (level === 0) kernel.blockScores(address, blocks, size, scores);
          else kernel.addScorePairs(scores, blocks);
          kernel.countHeavyWindows(scores, blocks, 8 * size, length, counters + level * 2 ** length);
        }
      }),
    startTally: summed((counts) =>
      judgeEach(
        counts,
        sizes.map((size) => ({ base: 2, symbols: 2, subject: `the heavy-or-light marks of ${blocksOf(size)}` })),
      ),
    ),
  };
}

export const blockWeights: StreamingTest = {
  name: 'Block weights',
  cause: 'the counts of ones in nearby blocks depend on each other',
  bytesNeeded: 16 * KiB,
  probes: () => [
    probe(STREAM, { ...EARLY, span: 4096 * KiB }, 1, 2, 16),
    probe(STREAM, lasting(STREAM), 4, 2, 16),
    probe(STREAM, lasting(STREAM), 16, 2, 13),
    probe(STREAM, { ...lasting(STREAM), sparsest: 4 }, 64, 10, 13),
    ...MAIN_VIEWS.map((view) => probe(view, lasting(view), 4, 10, 13)),
    ...[...FURTHER_VIEWS, ...HALVES_OF_64].map((view) => probe(view, EARLY, 4, 6, 13)),
  ],
};
