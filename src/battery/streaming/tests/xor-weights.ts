// The weight of a block, and of a block XORed with the next, which is how many bits differ between them. A counter
// changes few bits at each step, and a weak mixer lets that show.
import { range, sum } from '../../../math/numbers.ts';
import { logBinomialProbability } from '../../../math/statistics.ts';
import { figure, rounded } from '../../../sources/figures.ts';
import { judgeOrderedBins } from '../bounds/bins.ts';
import { logMean, PRIOR_WEIGHTS, sumEvidence, weightsAround } from '../bounds/wealth.ts';
import { kernel, tabulate } from '../kernel.ts';
import {
  EARLY,
  KiB,
  lasting,
  MiB,
  type Probe,
  plainest,
  type Schedule,
  type Sighting,
  type StreamingTest,
  summed,
} from '../probe.ts';
import { STREAM } from '../views.ts';
import { between, blocksOf } from '../wording.ts';

/** Bets on each block that its weight is far from half, or near it, with the exact chances of each weight. */
function spreadEvidence(counts: Float64Array, chances: Float64Array, squares: number[], excess: number): number {
  const blocks = sum(counts);
  const wealths = weightsAround(2 / Math.abs(excess)).map((weight) => {
    const stake = Math.sign(excess) / (4 + weight);
    const meanGain = sum(chances.map((chance, ones) => chance * Math.expm1(stake * (squares[ones] - 1))));
    return blocks * (stake * excess - Math.log1p(meanGain));
  });
  return logMean(wealths, 2 * PRIOR_WEIGHTS);
}

function judge(counts: Float64Array, subject: string): Sighting | undefined {
  const [bits, blocks] = [counts.length - 1, sum(counts)];
  if (blocks === 0) return undefined;
  const chances = counts.map((_, ones) => Math.exp(logBinomialProbability(ones, bits, 0.5)));
  const squares = range(bits + 1).map((ones) => (2 * ones - bits) ** 2 / bits);
  const signs = sum(counts.map((count, ones) => count * (2 * ones - bits)));
  const excess = sum(counts.map((count, ones) => count * squares[ones])) / blocks - 1;
  return plainest([
    {
      evidence: sumEvidence(signs ** 2, blocks * bits),
      finding: `the count of ${subject} averages ${rounded(bits / 2 + signs / blocks / 2, 8)}, against ${figure(bits / 2)}`,
    },
    {
      evidence: spreadEvidence(counts, chances, squares, excess),
      finding: `the count of ${subject} varies ${rounded(1 + excess, 6)} times as much as chance would have it`,
    },
    judgeOrderedBins({
      hits: counts,
      expected: chances.map((chance) => chance * blocks),
      describe: (first, last) => `${between(first, last)} ${subject}`,
    }),
  ]);
}

function probe(schedule: Schedule, blockBytes: number, isXored: boolean): Probe<Float64Array> {
  const lag = isXored ? blockBytes : 0;
  const subject = `${isXored ? 'bits that differ between neighbouring' : 'ones in'} ${blocksOf(blockBytes)}`;
  return {
    view: STREAM,
    schedule,
    count: ({ address, bytes }) =>
      Float64Array.from(
        tabulate(Uint32Array, 8 * blockBytes + 1, (table) =>
          kernel.countWeights(address, Math.floor(Math.max(0, bytes - lag) / blockBytes), blockBytes, lag, table),
        ),
      ),
    startTally: summed((counts) => judge(counts, subject)),
  };
}

export const xorWeights: StreamingTest = {
  name: 'Weights of XORed blocks',
  cause: 'blocks have the wrong counts of ones, or differ from the next in the wrong number of bits',
  bytesNeeded: 4 * KiB,
  reaches: [{ kind: 'counters through two rounds of mixing', bytes: 32 * MiB }],
  probes: () => [
    ...[1, 2, 64, 128].map((blockBytes) => probe(EARLY, blockBytes, true)),
    ...[4, 8, 16, 32].map((blockBytes) => probe(lasting(STREAM), blockBytes, true)),
    ...[4, 8, 16, 32, 64, 128].map((blockBytes) => probe(EARLY, blockBytes, false)),
  ],
};
