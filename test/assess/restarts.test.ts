import { expect, test } from 'vitest';
import { assess } from '../../src/assess/index.ts';
import { testRestarts } from '../../src/assess/restart-test.ts';
import { byColumns, sanityCutoff } from '../../src/battery/sp800-90b/restart.ts';
import { assessEntropy } from '../sp800-90b/assess.ts';
import { RESTART_INPUTS, simulate, uniform } from '../sp800-90b/inputs.ts';
import answers from '../sp800-90b/nist-restart-answers.json' with { type: 'json' };

test.each(Object.keys(answers))("the restart test of %s equals ea_restart's", async (name) => {
  const [bitsPerSample, claim, make] = RESTART_INPUTS[name];
  const rows = { samples: make(), bitsPerSample, alphabetSize: 2 ** bitsPerSample, notes: [] };
  const columns = { ...rows, samples: byColumns(rows.samples) };
  const result = await testRestarts(
    { rows, columns },
    claim,
    async (lines) => assessEntropy(lines, { view: 'literal' }).assessed,
  );
  const expected = answers[name];
  expect(result.passed).toBe(expected.passed);
  expect(Math.max(result.rows.fullest.count, result.columns.fullest.count)).toBe(expected.fullest);
  // That program finds its cutoff by simulation, and so misses by one now and then.
  expect(Math.abs(result.cutoff - expected.cutoff)).toBeLessThanOrEqual(1);
  for (const lines of ['rows', 'columns']) {
    expect(result[lines].estimate).toEqual(expected[lines] && expect.closeTo(expected[lines], 6));
  }
});

test('the cutoffs are those of the exact multinomial', () => {
  expect([0.9, 3.5, 7, 0].map(sanityCutoff)).toEqual([605, 135, 27, 1000]);
});

const quick = { predictors: false, format: 'u8', bits: 1 };

test('restarts that hold less than the claim lower the final figure', async () => {
  const restarts = simulate(1_000_000, (noise) => noise < 0.53);
  const { assessed, initial, restart } = await assess(uniform(1_000_000, 2), { ...quick, restarts });
  expect(restart.passed).toBe(true);
  expect(assessed).toBe(Math.min(restart.rows.estimate, restart.columns.estimate));
  expect(assessed).toBeLessThan(initial);
});

test('a sample that is the same after every restart is named, and no entropy is awarded', async () => {
  const restarts = simulate(1_000_000, (noise, _, index) => index % 1000 === 2 || noise < 0.5);
  const report = await assess(uniform(5000, 2), { ...quick, restarts });
  expect(report).toMatchObject({ verdict: 'fail', assessed: 0, restart: { passed: false } });
  expect(report.reason).toContain('sample 3 has one value in 1000 of the 1,000 restarts');
  expect(report.healthCutoffs).toBeUndefined();
});

test('too few restarts are named as such, and too many or foreign values are refused', async () => {
  const withRestarts = (restarts, options = quick) => assess(uniform(5000, 2), { ...options, restarts });
  const { verdict, reason, restart } = await withRestarts(uniform(999_000, 2));
  expect([verdict, restart.passed]).toEqual(['inconclusive', null]);
  expect(reason).toContain('the restarts hold 999,000 samples');
  await expect(withRestarts(new Uint8Array(1_000_001))).rejects.toThrow(/in the restarts: expected exactly/);
  await expect(withRestarts(uniform(5000, 256), {})).rejects.toThrow(/does not fit the other capture/);
});
