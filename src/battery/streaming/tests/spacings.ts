// Birthday spacings. Points are made from a few bits of several words, and sorted. Points that lie on a lattice, as
// those of congruential and additive generators do, have too many equal spacings between them.
import { figure } from '../../../sources/figures.ts';
import { excessEvidence } from '../bounds/wealth.ts';
import { type Address, arrayAt, copyIn, kernel, reserve, withScratch } from '../kernel.ts';
import { ALWAYS, KiB, opening, type Probe, type Sighting, type StreamingTest, summed, type Tally } from '../probe.ts';
import { STREAM } from '../views.ts';
import { against, blocksOf } from '../wording.ts';

export interface PointShape {
  wordBytes: number;
  dimensions: number;
  /** How many bits each word gives. */
  bits: number;
  end: 'lowest' | 'highest';
}

/** So many points that chance gives about 4 pairs of equal spacings. */
function batchPoints({ dimensions, bits }: PointShape): number {
  return Math.floor(2 ** ((dimensions * bits + 4) / 3));
}

function batchBytes(shape: PointShape): number {
  return batchPoints(shape) * shape.dimensions * shape.wordBytes;
}

/** The pairs of equal spacings in the whole batches of these bytes, and the Poisson mean that bounds them. */
export function countBatches(source: Address, bytes: number, shape: PointShape): Float64Array | undefined {
  const { wordBytes, dimensions, bits, end } = shape;
  const [count, batches] = [batchPoints(shape), Math.floor(bytes / batchBytes(shape))];
  if (batches === 0) return undefined;
  const [points, spare] = [reserve(8 * count), reserve(8 * count)];
  const shift = end === 'lowest' ? 0 : 8 * wordBytes - bits;
  let pairs = 0;
  for (let batch = 0; batch < batches; batch++) {
    kernel.joinPoints(source + batch * batchBytes(shape), count, wordBytes, dimensions, shift, bits, points);
    pairs += kernel.countEqualSpacings(points, count, spare);
  }
  return Float64Array.of(pairs, (batches * count ** 3) / (4 * (2 ** (dimensions * bits) - count)));
}

function tallyOfPairs({ dimensions, bits, end }: PointShape, words: string): () => Tally<Float64Array> {
  return summed(([pairs, expected]) => ({
    evidence: excessEvidence(pairs, expected),
    finding: `among points made of the ${end} ${bits} bits of ${dimensions === 1 ? '' : `each of ${dimensions} `}${words}, equal spacings came ${against(pairs, expected)}`,
  }));
}

function probe(shape: PointShape): Probe<Float64Array> {
  return {
    view: STREAM,
    schedule: opening(batchBytes(shape) * Math.ceil(16384 / batchPoints(shape)), 256),
    count: ({ address, bytes }) => countBatches(address, bytes, shape),
    startTally: tallyOfPairs(shape, blocksOf(shape.wordBytes)),
  };
}

/**
 * Reads one byte in every `step`. A congruential generator modulo a power of two, read at such a stride, acts like one
 * with a far smaller state. A batch spans many segments, so its bytes wait in the tally.
 */
function decimatedProbe(step: number): Probe<Uint8Array> {
  const shape: PointShape = { wordBytes: 1, dimensions: 8, bits: 4, end: 'lowest' };
  return {
    view: STREAM,
    schedule: step < 4 * KiB ? opening(step * batchBytes(shape), 16) : ALWAYS,
    count({ address, bytes }): Uint8Array {
      const stream = arrayAt(Uint8Array, address, bytes);
      return new Uint8Array(Math.ceil(bytes / step)).map((_, index) => stream[index * step]);
    },
    startTally(): Tally<Uint8Array> {
      const pairs = tallyOfPairs(shape, `words that lie ${figure(step)} bytes apart`)();
      const pairsIn = (bytes: Uint8Array): Float64Array | undefined =>
        withScratch(() => countBatches(copyIn(bytes), bytes.length, shape));
      let waiting: Uint8Array = new Uint8Array(0);
      return {
        add(bytes: Uint8Array): void {
          waiting = Buffer.concat([waiting, bytes]);
          const counts = pairsIn(waiting);
          if (counts) pairs.add(counts);
          waiting = waiting.subarray(waiting.length - (waiting.length % batchBytes(shape)));
        },
        judge: (unfinished): Sighting | undefined =>
          pairs.judge(unfinished && pairsIn(Buffer.concat([waiting, unfinished]))),
      };
    },
  };
}

function shapes(): PointShape[] {
  const all = [4, 8].flatMap((wordBytes) =>
    [24, 32, 40, 48].flatMap((pointBits) =>
      [1, 2, 3, 4, 8].flatMap((dimensions) =>
        (['lowest', 'highest'] as const).map((end) => ({
          wordBytes,
          dimensions,
          bits: Math.round(pointBits / dimensions),
          end,
        })),
      ),
    ),
  );
  return all.filter(({ wordBytes, bits, end }) => (end === 'lowest' ? bits <= 8 * wordBytes : bits < 8 * wordBytes));
}

export const spacings: StreamingTest = {
  name: 'Birthday spacings',
  cause: 'points made from nearby words lie on a lattice',
  bytesNeeded: 32 * KiB,
  probes: () => [...shapes().map(probe), ...[6, 12, 18].map((power) => decimatedProbe(8 * 2 ** power))],
};
