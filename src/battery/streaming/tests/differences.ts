// Differences of high order at strides that are powers of two. At such a stride a congruential generator modulo a
// power of two is nearly a polynomial, so its differences vanish, however many low bits of its state are hidden.
// The newest word of a difference has the factor 1, so a perfect source makes each uniform, whatever came before.
import { figure } from '../../../sources/figures.ts';
import { hitEvidence } from '../bounds/wealth.ts';
import { kernel, reserve } from '../kernel.ts';
import { KiB, opening, type Probe, type StreamingTest, summed } from '../probe.ts';
import { STREAM } from '../views.ts';
import { share } from '../wording.ts';

const CHANCE_OF_SMALL: number = 1 / 8;

function probe(order: number, stride: number): Probe<Float64Array> {
  return {
    view: STREAM,
    schedule: opening(4 * (order * stride + 4096), 1),
    count({ address, bytes }): Float64Array | undefined {
      const differences = (bytes >> 2) - order * stride;
      if (differences <= 0) return undefined;
      const words = reserve(bytes);
      new Uint8Array(kernel.memory.buffer).copyWithin(words, address, address + bytes);
      return Float64Array.of(kernel.countSmallDifferences(words, bytes >> 2, stride, order), differences);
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
