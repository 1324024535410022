import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { audit } from '../../src/audit/index.ts';
import { generateSamples } from '../../src/sources/named.ts';
import { checkNamed } from '../audit/support.ts';
import { neurand, scratchFolder } from '../support/cli.ts';
import { keystream } from '../support/keystream.ts';
import { bitsOf } from './streams.ts';

const only = ['predictors'];

test('the default audit fails a generator that passes the statistical stages, and names its weakness', async () => {
  const { code, stdout } = await neurand(['audit', '--source', 'lcg:m=2^48', '--size', '125000']);
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /^FAIL: not random, because every byte comes from a linear congruential .* 25214903917 modulo 2\^48;/,
  );
  expect(stdout).not.toMatch(/^ {2}(?!Predictor).* {2}FAIL {2}/m);
  expect(stdout).toMatch(/lattice +bits 0-7 of 62,500 samples +62,500 +(99\.9\d\d|100\.000)% ± /);
});

test('ideal bytes pass within the budget, with steady progress and the same report on any number of threads', async () => {
  const shares = [];
  const onProgress = ({ phase, share }) => phase === 'finishing' && shares.push(share);
  const report = await audit(keystream(40_000), { only, effort: 'quick', onProgress });
  expect(report.verdict).toBe('pass');
  expect(checkNamed(report, 'Predictor: gf2-linear')).toMatchObject({
    outcome: 'too-little-data',
    samplesNeeded: 640_000,
  });
  expect(report.coverage.outOfReach).toContainEqual({
    stage: 'predictors',
    kind: 'Mersenne Twisters',
    samplesNeeded: 640_000,
  });
  expect(report.predictors).toHaveLength(7);
  for (const result of report.predictors) {
    expect(result).toMatchObject({ broken: false, weakness: null, accuracy: expect.closeTo(1 / 256, 2) });
  }
  expect(report.checks.reduce((sum, { budget }) => sum + budget, 0)).toBeLessThanOrEqual(report.falseAlarmBudget / 2);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.length).toBeGreaterThan(2 * report.predictors.length);
  const alone = await audit(keystream(40_000), { only, effort: 'quick', predictors: ['online'], workers: 1 });
  expect(alone.predictors).toEqual(report.predictors.slice(-1));
});

test.each([
  ['bits', 'gf2-linear', () => bitsOf(generateSamples('xorshift128', 4000).samples).join('')],
  [
    'dice',
    'sparse-lag',
    () =>
      generateSamples('glibc-random', 9000)
        .samples.map((byte) => 1 + ((6 * byte) >> 8))
        .join('\n'),
  ],
  ['16-bit numbers', 'lattice', () => new Uint16Array(generateSamples('lcg:bytes=2', 9000).samples.buffer).join('\n')],
  [
    '32-bit numbers',
    'lattice',
    () => new Uint32Array(generateSamples('java-random', 16_000).samples.buffer).join('\n'),
  ],
])('a file of %s is broken by %s', async (_, name, make) => {
  const path = join(scratchFolder(), 'capture.txt');
  writeFileSync(path, make());
  const { code, stdout } = await neurand(['audit', path, '--only', 'predictors', '--predictor', name, '--json']);
  expect(code).toBe(1);
  expect(JSON.parse(stdout).predictors).toMatchObject([{ name, broken: true }]);
});

test('too little data is inconclusive, and each predictor says how much it needs', async () => {
  const { verdict, checks, predictors } = await audit(keystream(200), { only });
  expect(verdict).toBe('inconclusive');
  expect(predictors).toEqual([]);
  expect(checks.map(({ samplesNeeded }) => samplesNeeded > 200)).toEqual(Array(7).fill(true));
});

test.each([
  [['--predictor', 'lattice,magic'], /predictor must be one of long-repeat, .*"magic"/],
  [['--effort', 'huge'], /effort must be one of quick, standard, full/],
  [['--effort', 'huge', '--only', 'counts'], /effort must be one of/],
  [['--source', 'lcg:x=1'], /a setting of lcg must be one of/],
])('%j is refused', async (args, message) => {
  const { code, stderr } = await neurand(['audit', '--source', 'csprng', ...args]);
  expect(code).toBe(2);
  expect(stderr).toMatch(message);
});

test.each([
  ['start', 0, 1_000_000, 0],
  ['middle', 2_000_000, 700_000, 1_500_000],
  ['end', 2_000_000, 500_000, 0],
])('the quickest effort finds a Mersenne Twister at the %s', async (_, before, length, after) => {
  const twister = generateSamples('mt19937', length).samples;
  const bytes = Buffer.concat([keystream(before), twister, keystream(after, 2)]);
  const report = await audit(bytes, { only, effort: 'quick', predictors: ['gf2-linear'] });
  expect(report.summary).toMatch(/^FAIL.* order 19937 /);
  expect(report.predictors[0].firstSample).toBeGreaterThanOrEqual(before);
});
