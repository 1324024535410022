// For a perfect source, a look's p-value may be x or less with probability at most x.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { goodnessOfFit } from '../../src/audit/stages/counts/fit.ts';
import { digitHistograms } from '../../src/audit/stages/counts/histograms.ts';
import { countWords, noWords } from '../../src/audit/stages/counts/word-counts.ts';
import { TailTally } from '../../src/audit/stages/sp800-22/evidence.ts';
import { binomialUpperTail, logGamma } from '../../src/math/statistics.ts';
import { uniforms } from './support.ts';

const emptyHistogram = (cells) => ({ counts: new Float64Array(cells), valuesBelow: (cell) => cell, describe: String });

function expectNoExcessOfSmall(pValues) {
  for (const level of [0.3, 0.1, 0.01, 0.001]) {
    const below = pValues.filter((pValue) => pValue <= level).length;
    expect(binomialUpperTail(below, pValues.length, level)).toBeGreaterThan(1e-4);
  }
  expect(pValues.every((pValue) => pValue >= 0 && pValue <= 1)).toBe(true);
  expect(Math.min(...pValues)).toBeLessThan(0.1);
}

function* compositions(total, parts) {
  if (parts === 1) yield [total];
  else {
    for (let first = 0; first <= total; first++) {
      for (const rest of compositions(total - first, parts - 1)) yield [first, ...rest];
    }
  }
}

test.each([
  [2, 200],
  [3, 60],
  [5, 20],
])('the fit of %i values is conservative at every level, over all outcomes of %i samples', (alphabetSize, samples) => {
  const histogram = emptyHistogram(alphabetSize);
  const outcomes = [...compositions(samples, alphabetSize)].map((counts) => {
    histogram.counts.set(counts);
    const logWays = counts.reduce((sum, count) => sum - logGamma(count + 1), logGamma(samples + 1));
    const chance = Math.exp(logWays - samples * Math.log(alphabetSize));
    return { pValue: goodnessOfFit(histogram, 'values').pValue, chance };
  });
  let mass = 0;
  let worstRatio = 0;
  for (const { pValue, chance } of outcomes.sort((a, b) => a.pValue - b.pValue)) {
    mass += chance;
    worstRatio = Math.max(worstRatio, mass / pValue);
  }
  expect(mass).toBeCloseTo(1, 9);
  expect(worstRatio).toBeLessThanOrEqual(1 + 1e-9);
});

test.each([
  [256, 40],
  [256, 2000],
  [1000, 1000],
])('the fit of %i values is conservative on %i samples', (alphabetSize, samples) => {
  const next = uniforms(1000 * samples);
  const pValues = Array.from({ length: 1000 }, () => {
    const histogram = emptyHistogram(alphabetSize);
    for (let drawn = 0; drawn < samples; drawn++) histogram.counts[Math.floor(next() * alphabetSize)]++;
    return goodnessOfFit(histogram, 'values').pValue;
  });
  expectNoExcessOfSmall(pValues);
});

test('the cells of a wide alphabet are weighted by the values that fall in them', () => {
  const property = fc.property(fc.integer({ min: 65_537, max: 300_000 }), (alphabetSize) => {
    const words = noWords(19);
    countWords(
      words,
      new Uint32Array(alphabetSize).map((_, value) => value),
    );
    for (const { counts, valuesBelow } of digitHistograms(words, { alphabetSize, bitsPerSample: 19, lowestValue: 0 })) {
      expect(counts.every((count, cell) => count === valuesBelow(cell + 1) - valuesBelow(cell))).toBe(true);
    }
  });
  fc.assert(property, { numRuns: 10 });
});

function evidenceOf(tailBounds) {
  const tally = new TailTally();
  for (const tailBound of tailBounds) tally.add(tailBound);
  return tally.evidence();
}

test.each([1, 8, 300])('the evidence of %i sequences is conservative', (sequences) => {
  const next = uniforms(3000 * sequences);
  expectNoExcessOfSmall(Array.from({ length: 3000 }, () => evidenceOf(Array.from({ length: sequences }, next)).pValue));
});

test.each([
  ['one extreme sequence', [1, 1, 1e-12, 1], 'sequence 3 has'],
  ['a faint fault throughout', new Array(100).fill(0.1), 'geometric mean of 0.10'],
  ['a fault that comes and goes', [...new Array(20).fill(0.005), ...new Array(80).fill(1)], '20 of 100 sequences'],
])('the evidence shows %s', (_, tailBounds, finding) => {
  expect(evidenceOf(tailBounds).finding).toContain(finding);
  expect(evidenceOf(tailBounds).pValue).toBeLessThan(1e-10);
});
