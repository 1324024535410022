// Differences of high order at strides that are powers of two. At such a stride a congruential generator modulo a
// power of two is nearly a polynomial, so its differences vanish, however many low bits of its state are hidden.
// The newest word of a difference has the factor 1, so a perfect source makes each uniform, whatever came before.
import { figure } from '../../../sources/figures.ts';
import { hitEvidence } from '../bounds/wealth.ts';
import { kernel, reserve } from '../kernel.ts';
import { KiB, lasting, type Probe, type StreamingTest, type Stretch, summed, sweepOffsets } from '../probe.ts';
import { STREAM } from '../views.ts';
import { share } from '../wording.ts';

const CHANCE_OF_SMALL: number = 1 / 8;
const DIFFERENCES_AT_ONCE = 1024;

function probe(order: number, stride: number): Probe<Float64Array> {
  const warmUpBytes = 4 * order * stride;
  const mostBytes = warmUpBytes + 4 * DIFFERENCES_AT_ONCE;
  return {
    view: STREAM,
    schedule: lasting(STREAM),
    count(stretch: Stretch): Float64Array | undefined {
      const counts = new Float64Array(2);
      const words = reserve(mostBytes);
      for (const offset of sweepOffsets(stretch, warmUpBytes + 4)) {
        const [start, count] = [stretch.address + offset, Math.min(mostBytes, stretch.bytes - offset) >> 2];
        new Uint8Array(kernel.memory.buffer).copyWithin(words, start, start + 4 * count);
        counts[0] += kernel.countSmallDifferences(words, count, stride, order);
        counts[1] += count - order * stride;
      }
      return counts[1] > 0 ? counts : undefined;
    },
    startTally: summed(([small, differences]) => ({
      evidence: hitEvidence(small, CHANCE_OF_SMALL * differences),
      finding:
        `differences of order ${order} between 32-bit words ${figure(stride)} apart ` +
        `are near a multiple of 2^${order + 4} in ${share(small, differences, CHANCE_OF_SMALL)}`,
    })),
  };
}

export const differences: StreamingTest = {
  name: 'High-order differences',
  cause: 'words at a fixed stride nearly follow a polynomial, as those of a congruential generator do',
  bytesNeeded: 16 * KiB,
  probes: () => [probe(4, 2), probe(8, 4), probe(8, 16), probe(16, 32), probe(16, 128), probe(24, 1024)],
};
