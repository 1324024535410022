// The SP 800-22 tests on one episode of 800 bits, and the two rewards that are made of their p-values.
import { type Battery, createBattery, type TestName } from '../../battery/sp800-22/index.ts';
import { BITS, STEPS } from '../../generator/architectures/ppo-agent/layout.ts';
import { mean } from '../../math/numbers.ts';

/** The other six need from 38,912 to 1,000,000 bits. */
export const EPISODE_TESTS: readonly TestName[] = [
  'Frequency',
  'BlockFrequency',
  'CumulativeSums',
  'Runs',
  'LongestRun',
  'FFT',
  'NonOverlappingTemplate',
  'ApproximateEntropy',
  'Serial',
];

/** The longest patterns that the standard allows at this length, and templates that a block expects 5 times or more. */
const PARAMETERS = { approximateEntropyM: 3, serialM: 6, nonOverlappingM: 4 } as const;
const SIGNIFICANCE = 0.01;
const BINS = 10;

const battery: Battery = createBattery(STEPS * BITS, { tests: EPISODE_TESTS, parameters: PARAMETERS });
const ROWS_BY_TEST: number[][] = EPISODE_TESTS.map((name) =>
  battery.rows.flatMap(({ test }, row) => (test === name ? [row] : [])),
);

/** A test with several rows counts once, as the mean of its rows. */
function meanByTest(figureOf: (row: number) => number): number[] {
  return ROWS_BY_TEST.map((rows) => mean(rows.map(figureOf)));
}

/** Each test's p-value, with a failed row scoring 0. Their mean is the paper's reward. */
export function testScores(episode: Uint8Array): number[] {
  const { pValues } = battery.run(episode);
  return meanByTest((row) => (pValues[row] >= SIGNIFICANCE ? pValues[row] : 0));
}

function binsOf(episode: Uint8Array): Float64Array {
  return battery.run(episode).pValues.map((pValue) => Math.min(BINS - 1, Math.floor(pValue * BINS)));
}

/**
 * Pays each episode for p-values in the tenths that the other episodes fill less than ideal ones do. At 800 bits even
 * an ideal source's p-values are lumpy, so a flat histogram would be the wrong aim. An ideal source expects 0.
 */
export function spreadRewards(episodes: Uint8Array[], idealEpisodes: Uint8Array[]): number[] {
  const [played, ideal] = [episodes.map(binsOf), idealEpisodes.map(binsOf)];
  return played.map((own) => {
    const others = played.filter((bins) => bins !== own);
    const shareOf = (group: Float64Array[], row: number): number =>
      group.filter((bins) => bins[row] === own[row]).length / group.length;
    return mean(meanByTest((row) => shareOf(ideal, row) - shareOf(others, row)));
  });
}
