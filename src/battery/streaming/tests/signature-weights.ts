// The weight of a word after a signature of the 8 before it, each light, middling or heavy. From Blackman and Vigna,
// "A new test for Hamming-weight dependencies" (2022). It sees the linear generator behind a weak scrambler.

import { range, sum } from '../../../math/numbers.ts';
import { logBinomialProbability } from '../../../math/statistics.ts';
import { rounded } from '../../../sources/figures.ts';
import { sumEvidence } from '../bounds/wealth.ts';
import { kernel, tabulate } from '../kernel.ts';
import { EARLY, KiB, lasting, type Probe, type Schedule, type Sighting, type StreamingTest, summed } from '../probe.ts';
import { HALVES_OF_64, STREAM, type View } from '../views.ts';
import { blocksOf, listed } from '../wording.ts';

const SIGNATURE_WORDS = 8;
const SIGNATURES: number = 3 ** SIGNATURE_WORDS;

/**
 * Each result is a sum over all signatures, times one factor for each of their digits: 1, or light against heavy, or
 * both ends against the middle. With `power` 2 the factors are squared, which gives such a sum's variance.
 */
function contrasts(values: Float64Array, middleFactor: number, power: 1 | 2): Float64Array {
  const [lightFactor, middle] = [(-1) ** power, middleFactor ** power];
  for (let third = 1; third < SIGNATURES; third *= 3) {
    for (let block = 0; block < SIGNATURES; block += 3 * third) {
      for (let cell = block; cell < block + third; cell++) {
        const light = values[cell];
        const middling = values[cell + third];
        const heavy = values[cell + 2 * third];
        values[cell] = light + middling + heavy;
        values[cell + third] = heavy + lightFactor * light;
        values[cell + 2 * third] = light + middle * middling + heavy;
      }
    }
  }
  return values;
}

function judge(table: Float64Array, wordBytes: number, margin: number): Sighting | undefined {
  const bits = 8 * wordBytes;
  const middling = sum(
    range(2 * margin + 1).map((step) => Math.exp(logBinomialProbability(bits / 2 - margin + step, bits, 0.5))),
  );
  const column = (offset: number): Float64Array =>
    new Float64Array(SIGNATURES).map((_, cell) => table[2 * cell + offset]);
  const counts = contrasts(column(0), 1 - 1 / middling, 2);
  const sums = contrasts(column(1), 1 - 1 / middling, 1);
  if (counts[0] === 0) return undefined;
  const squaredDeviate = (cell: number): number => sums[cell] ** 2 / ((counts[cell] * bits) / 4);
  const best = range(SIGNATURES).reduce((kept, cell) => (squaredDeviate(cell) > squaredDeviate(kept) ? cell : kept));
  const lags = [...best.toString(3).padStart(SIGNATURE_WORDS, '0')].flatMap((digit, place) =>
    digit === '0' ? [] : [place + 1],
  );
  const lean = lags.length === 0 ? 'away from half' : `with those that came ${listed(lags)} before`;
  return {
    evidence: sumEvidence(sums[best] ** 2, (counts[best] * bits) / 4) - Math.log(SIGNATURES),
    finding: `the counts of ones of ${blocksOf(wordBytes)} lean ${lean}, by ${rounded(Math.sqrt(squaredDeviate(best)))} standard deviations`,
  };
}

function probe(view: View, schedule: Schedule, wordBytes: number): Probe<Float64Array> {
  // About 40% of words are then middling.
  const margin = Math.floor(Math.sqrt(wordBytes / 2));
  return {
    view,
    schedule,
    count: ({ address, bytes }) =>
      tabulate(Float64Array, 2 * SIGNATURES, (table) =>
        kernel.countSignatures(address, Math.floor(bytes / wordBytes), wordBytes, margin, SIGNATURE_WORDS, table),
      ),
    startTally: summed((table) => judge(table, wordBytes, margin)),
  };
}

export const signatureWeights: StreamingTest = {
  name: 'Weights after a signature',
  cause: "a word's count of ones depends on those of the words before it",
  bytesNeeded: 16 * KiB,
  probes: () => [
    probe(STREAM, EARLY, 2),
    probe(STREAM, lasting(STREAM), 4),
    probe(STREAM, lasting(STREAM), 8),
    ...HALVES_OF_64.map((view) => probe(view, EARLY, 4)),
  ],
};
