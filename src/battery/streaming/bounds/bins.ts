// Judges hits that fall in bins, one at most at each step, where the chance of each bin was known just beforehand.
import { deviance, logRisingRatio } from '../../../math/statistics.ts';
import { plainest, type Sighting, strongest } from '../probe.ts';
import { against } from '../wording.ts';
import { hitEvidence, logMean, PRIOR_WEIGHTS, WORTH_A_LOOK, weightsAround } from './wealth.ts';

export interface Bins {
  hits: Float64Array;
  /** For each bin, the sum of its chances. */
  expected: Float64Array;
  /** What the bins from `first` to `last` count, such as "gaps of 5 to 8 words". */
  describe(first: number, last: number): string;
}

/** Each bin's rate has a gamma prior with this weight. */
function binsWealth({ hits, expected }: Bins, weight: number): number {
  let logWealth = 0;
  for (let bin = 0; bin < hits.length; bin++) {
    logWealth +=
      logRisingRatio(weight, hits[bin]) + expected[bin] - (weight + hits[bin]) * Math.log1p(expected[bin] / weight);
  }
  return logWealth;
}

/** The one bin that is furthest from chance, and all bins together. */
export function judgeBins(bins: Bins): Sighting | undefined {
  const { hits, expected, describe } = bins;
  let [worst, worstDeviance, excess, scale] = [0, 0, 0, 0];
  for (let bin = 0; bin < hits.length; bin++) {
    const squared = (hits[bin] - expected[bin]) ** 2;
    excess += squared - hits[bin];
    scale += expected[bin] ** 2;
    // The deviance is never more than this, and its logarithm is slow.
    if (squared <= worstDeviance * expected[bin]) continue;
    const distance = deviance(hits[bin], expected[bin]);
    if (distance > worstDeviance) [worst, worstDeviance] = [bin, distance];
  }
  const alone = hitEvidence(hits[worst], expected[worst]) - Math.log(hits.length);
  const weights = excess > WORTH_A_LOOK * Math.sqrt(2 * scale) ? weightsAround(scale / excess) : [];
  const together = logMean(
    weights.map((weight) => binsWealth(bins, weight)),
    PRIOR_WEIGHTS,
  );
  const example = `${describe(worst, worst)} came ${against(hits[worst], expected[worst])}`;
  return plainest([
    { evidence: alone, finding: example },
    { evidence: together, finding: `many counts are a little off, and at worst ${example}` },
  ]);
}

function inPairs(values: Float64Array): Float64Array {
  const sums = new Float64Array(Math.ceil(values.length / 2));
  for (let bin = 0; bin < values.length; bin++) sums[bin >> 1] += values[bin];
  return sums;
}

function merged({ hits, expected, describe }: Bins): Bins {
  return {
    hits: inPairs(hits),
    expected: inPairs(expected),
    describe: (first, last) => describe(2 * first, Math.min(hits.length - 1, 2 * last + 1)),
  };
}

/** For bins in a natural order, where a flaw may spread over neighbours: as they are, in pairs, in fours and so on. */
export function judgeOrderedBins(bins: Bins): Sighting | undefined {
  const scales = [bins];
  for (let scale = bins; scale.hits.length > 1; scales.push(scale)) scale = merged(scale);
  return strongest(scales.map(judgeBins));
}

/** For a table from a kernel, which holds all the hits and then all that were expected. */
export function binsOfTable(table: Float64Array, describe: Bins['describe']): Bins {
  return { hits: table.subarray(0, table.length / 2), expected: table.subarray(table.length / 2), describe };
}
