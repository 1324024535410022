import { expect, test } from 'vitest';
import { judgeBins } from '../../../src/battery/streaming/bounds/bins.ts';
import { hitEvidence, sumEvidence } from '../../../src/battery/streaming/bounds/wealth.ts';
import { CUBE_ROOT_VARIANCE, contextWealth, judgeWindows } from '../../../src/battery/streaming/bounds/windows.ts';
import { copyIn, kernel, reserve, withScratch } from '../../../src/battery/streaming/kernel.ts';
import { countBatches } from '../../../src/battery/streaming/tests/spacings.ts';
import { mean, range, sum } from '../../../src/math/numbers.ts';
import { logRisingRatio } from '../../../src/math/statistics.ts';
import { keystream } from '../../support/keystream.ts';
import { countWindows, histogram } from './plain-loops.ts';

const everySequence = (base, length) =>
  range(base ** length).map((number) => range(length).map((place) => Math.floor(number / base ** place) % base));
const meanWealth = (sequences, logWealthOf) => mean(sequences.map((sequence) => Math.exp(logWealthOf(sequence))));

test.each([1, 7.5, 1e12, -64, -(2 ** 39)])('rising products keep their digits at %d', (x) => {
  for (const count of [0, 1, 2, 63]) {
    const expected = sum(range(count).map((step) => Math.log1p(step / x)));
    expect(Math.abs(logRisingRatio(x, count) - expected)).toBeLessThan(1e-11);
  }
});

test.each([
  [2, 3, 11],
  [3, 2, 7],
])('bets on overlapping contexts are exactly fair in base %i, over every sequence', (base, window, length) => {
  const tables = everySequence(base, length).map((digits) => Uint32Array.from(countWindows(digits, base, window)));
  for (const weight of [1, 8, -16])
    expect(meanWealth(tables, (table) => contextWealth(table, base, weight))).toBeCloseTo(1, 9);
  // An urn that runs out loses everything.
  expect(meanWealth(tables, (table) => contextWealth(table, base, -2))).toBeLessThan(1);
});

test('choosing the best bet afterwards leaves the mean wealth under 1', () => {
  const judged = (base, window) => (digits) =>
    judgeWindows(Uint32Array.from(countWindows(digits, base, window)), { base, symbols: base, subject: '' }).evidence;
  expect(meanWealth(everySequence(2, 12), judged(2, 3))).toBeLessThan(1);
  expect(meanWealth(everySequence(3, 7), judged(3, 2))).toBeLessThan(1);
  const bins = (digits) => ({
    hits: Float64Array.from(histogram(digits, 3)),
    expected: new Float64Array(3).fill(7 / 3),
    describe: String,
  });
  expect(meanWealth(everySequence(3, 7), (digits) => judgeBins(bins(digits)).evidence)).toBeLessThan(1);
});

test('a table whose total outgrows 32 bits is judged as soundly as a small one', () => {
  // Counts of 2^30, with the spread of a fair table.
  const counts = Uint32Array.from(keystream(256), (byte) => 2 ** 30 + 440 * (byte - 128));
  const windows = { base: 2, symbols: 256, subject: '' };
  expect(judgeWindows(counts, windows).evidence).toBeLessThan(0);
  expect(judgeWindows(counts.fill(2 ** 30 + 2 ** 20, 0, 4), windows).evidence).toBeGreaterThan(100);
});

/** The exact chance that the evidence ever reaches ln(1 / level), looking after every trial. */
function chanceOfAlarm(trials, chance, level, evidenceAt) {
  let alive = [1];
  for (const trial of range(trials)) {
    alive = range(trial + 2).map((hits) => {
      const share = (alive[hits] ?? 0) * (1 - chance) + (alive[hits - 1] ?? 0) * chance;
      return share > 1e-14 && evidenceAt(hits, trial + 1) < -Math.log(level) ? share : 0;
    });
  }
  return 1 - sum(alive);
}

test.each([0.05, 1e-5])('looking after every step raises an alarm less often than %d, and not far less', (level) => {
  for (const chance of [
    chanceOfAlarm(400, 1 / 2, level, (hits, trials) => sumEvidence((2 * hits - trials) ** 2, trials)),
    chanceOfAlarm(400, 1 / 16, level, (hits, trials) => hitEvidence(hits, trials / 16)),
  ]) {
    expect(chance).toBeLessThan(level);
    expect(chance).toBeGreaterThan(level / 100);
  }
});

test('a cube root of 1 has tails within its stated variance, which is the least such', () => {
  const ratios = range(60).flatMap((turn) =>
    range(300).map((step) => {
      const size = (step + 1) / 50;
      const gains = range(3).map((root) => Math.exp(size * Math.cos(2 * Math.PI * (turn / 360 + root / 3))));
      return (2 * Math.log(mean(gains))) / size ** 2;
    }),
  );
  expect(Math.max(...ratios)).toBeLessThan(CUBE_ROOT_VARIANCE);
  expect(Math.max(...ratios)).toBeGreaterThan(CUBE_ROOT_VARIANCE - 1e-3);
});

test.each([8, 16, 24])('equal spacings among points of %i bits have lighter tails than the Poisson bound', (bits) => {
  const shape = { wordBytes: 1, dimensions: bits / 8, bits: 8, end: 'lowest' };
  const batchBytes = Math.floor(2 ** ((bits + 4) / 3)) * shape.dimensions;
  const batches = withScratch(() => {
    const source = copyIn(keystream(3000 * batchBytes));
    return range(3000).map((batch) => withScratch(() => countBatches(source + batch * batchBytes, batchBytes, shape)));
  });
  for (const rate of [1.2, 1.5]) {
    // Three standard errors of the simulation.
    expect(meanWealth(batches, ([pairs, bound]) => pairs * Math.log(rate) - (rate - 1) * bound)).toBeLessThan(1.07);
  }
});

test('overlapping rows fall short of full rank no more often than the bound says', () => {
  const [matrices, spareRows] = [3000, 3];
  const shortfalls = withScratch(() => {
    const [source, scratch] = [copyIn(keystream(matrices * 160)), reserve(16 * 400)];
    return range(matrices).filter(
      (index) => kernel.rankOfWindows(source + 160 * index, 128 + spareRows, 16, 1, scratch) < 128,
    );
  });
  expect(shortfalls.length / matrices).toBeLessThan(2 ** -spareRows + 0.018);
  expect(shortfalls.length / matrices).toBeGreaterThan(2 ** -spareRows / 2);
});
