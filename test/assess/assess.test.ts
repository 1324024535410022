import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { testAis31 } from '../../src/assess/ais31.ts';
import { healthCutoffs } from '../../src/assess/health-cutoffs.ts';
import { testIidTrack } from '../../src/assess/iid-track.ts';
import { assess } from '../../src/assess/index.ts';
import { renderAssessmentText } from '../../src/assess/text.ts';
import { conclude } from '../../src/assess/verdict.ts';
import { byColumns } from '../../src/battery/sp800-90b/restart.ts';
import { assessmentPage } from '../../src/pages/index.ts';
import { openNamedSource } from '../../src/sources/named.ts';
import { simulate, uniform } from '../sp800-90b/inputs.ts';
import { DETERMINISTIC, NOISY } from '../sp800-90b/signals.ts';
import { browserForFile, lacksBrowser } from '../support/browser.ts';
import { neurand, scratchFolder } from '../support/cli.ts';
import { keystream } from '../support/keystream.ts';

const standardOnly = { predictors: false };
const nibbles = Buffer.from(uniform(20_000, 16).join('\n'));
const sticky = simulate(20_000, (noise, previous) => previous ^ (noise < 0.3));

describe('the final figure', () => {
  test('is the claim when that is the least, and a short capture is named as such', async () => {
    const report = await assess(nibbles, { ...standardOnly, claim: 2 });
    expect(report).toMatchObject({ verdict: 'inconclusive', assessed: 2, track: 'non-iid' });
    expect(report.reason).toBe(
      'too little data: the capture holds 20,000 samples, where SP 800-90B asks for 1,000,000',
    );
  });

  test('is the estimate when the claim is above it, and that claim fails once the samples are enough', async () => {
    const report = await assess(nibbles, { ...standardOnly, claim: 3.99 });
    expect([report.verdict, report.assessed]).toEqual(['inconclusive', report.estimates.assessed]);
    expect(report.reason).toMatch(/^too little data: .* not the 3.99 claimed$/);
    expect(conclude({ ...report, input: { samples: 1e6 }, shortfalls: [] }).verdict).toBe('fail');
    expect(conclude({ ...report, predictors: { bitsLeft: 1 } }).verdict).toBe('fail');
  });

  test("is the IID track's only if the IID tests pass", async () => {
    const [good, bad] = await Promise.all(
      [nibbles, sticky].map((data) => assess(data, { ...standardOnly, iid: true })),
    );
    expect(good).toMatchObject({ track: 'iid', iid: { passed: true }, estimates: { literal: { lag: null } } });
    expect(bad).toMatchObject({ verdict: 'fail', track: 'non-iid', iid: { passed: false } });
    expect(bad.reason).toContain('neighbouring samples depend on each other');
    expect(bad.assessed).toBeLessThan(-Math.log2(0.7));
  });

  test('is 0 for constant data, and missing for one sample', async () => {
    const options = { iid: true, effort: 'quick', conditioner: 'sha-256' };
    expect(await assess(new Uint8Array(2000).fill(7), options)).toMatchObject({ verdict: 'fail', assessed: 0 });
    expect(renderAssessmentText(await assess(Uint8Array.of(200), options))).toMatch(/^INCONCLUSIVE: too little data/);
  });

  test('comes with a warning, and no advice, when the signal is deterministic', async () => {
    const tones = Buffer.from(DETERMINISTIC['two 16-bit tones']().samples.buffer);
    const report = await assess(tones, { format: 'u16le', effort: 'quick', conditioner: 'sha-256' });
    expect(report.assessed).toBeGreaterThan(5);
    expect(report.predictors).toMatchObject({ bitsLeft: 0, isDeterministic: true });
    expect([report.conditioning, report.healthCutoffs]).toEqual([undefined, undefined]);
    expect(renderAssessmentText(report).split('\n')[1]).toMatch(/^WARNING: .* deterministic/);
  });

  test('comes with a warning for a generator that only state recovery breaks at this effort', async () => {
    const { chunks } = openNamedSource('mt19937', 20_000);
    const { predictors } = await assess(Buffer.concat(await Readable.from(chunks).toArray()), {
      format: 'u32le',
      effort: 'quick',
    });
    expect(predictors).toMatchObject({ bitsLeft: 0, reason: expect.stringContaining('the values come from') });
  });

  test('does not size a conditioner, or pass a claim, beyond what the predictors leave', async () => {
    const noisy = Buffer.from(NOISY['tones with faint noise'][1]().samples.buffer);
    const report = await assess(noisy, { format: 'u16le', effort: 'quick', conditioner: 'SHA256', claim: 4 });
    expect(report).toMatchObject({ verdict: 'fail', assessed: 4, warning: expect.stringContaining('leave only 1.') });
    expect(report.conditioning.inputSamples).toBe(Math.ceil(320 / report.predictors.bitsLeft));
  });
});

test('the columns of the restarts are tested apart from the rows', async () => {
  const rows = { samples: uniform(20_000, 16), bitsPerSample: 4, alphabetSize: 16, notes: [] };
  const columns = { ...rows, samples: rows.samples.toSorted() };
  const section = await testIidTrack({ rows, columns }, async () => {});
  expect(section).toMatchObject({
    passed: false,
    rows: { passed: true },
    reason: expect.stringContaining('by columns'),
  });
  expect(byColumns(Uint8Array.from({ length: 1e6 }, (_, at) => at % 1000 === 1)).indexOf(1)).toBe(1000);
});

test('a vetted function reaches full entropy, and one that is not vetted is held to its own output', async () => {
  const conditioningBy = async (options) =>
    (await assess(nibbles, { ...standardOnly, claim: 2, ...options })).conditioning;
  expect(await conditioningBy({ conditioner: 'cmac-aes' })).toMatchObject({
    inputBits: 384,
    outputEntropy: 128,
    isFullEntropy: true,
  });
  expect(await conditioningBy({ conditioner: 'sha-256', conditionerIn: 512 })).toMatchObject({
    inputEntropy: 256,
    isFullEntropy: false,
  });
  const unvetted = await conditioningBy({ conditioner: 'unvetted', conditionerOut: 8, conditioned: sticky });
  expect(unvetted.entropyPerBit).toBeLessThan(0.52);
  expect(unvetted).toMatchObject({ outputEntropy: 8 * unvetted.entropyPerBit, isFullEntropy: false });
});

test("the firmware's cutoffs are those of the standard's examples and its table 2", () => {
  const at = (entropy, values) => healthCutoffs(entropy, values)[0];
  expect(at(2, 256)).toEqual({ alarmExponent: 20, repetitionCount: 11, window: 512, adaptiveProportion: 177 });
  expect([0.2, 0.4, 0.6, 0.8, 1].map((entropy) => at(entropy, 2).adaptiveProportion)).toEqual([
    941, 840, 748, 664, 589,
  ]);
  expect([0.5, 1, 4, 8].map((entropy) => at(entropy, 256).adaptiveProportion)).toEqual([410, 311, 62, 13]);
  expect(at(0.001, 2).adaptiveProportion).toBeNull();
});

test("AIS 31's tests get a second trial on fresh bits, and no third", () => {
  const bits = keystream(4_080_000).map((byte) => byte & 1);
  const outcomes = ({ passed, trials }) => [
    passed,
    ...trials.map((trial) => trial.map((each) => +each.passed).join('')),
  ];
  expect(outcomes(testAis31(bits))).toEqual([true, '1111']);
  bits.fill(1, 0, 1000).fill(1, 20_000, 21_000);
  expect(outcomes(testAis31(bits))).toEqual([true, '0011', '1111']);
  expect(testAis31(bits.subarray(1))).toMatchObject({ passed: null, bitsNeeded: 4_080_000 });
  bits.fill(0, 3_000_000, 3_100_000);
  expect(outcomes(testAis31(bits))).toEqual([false, '0011', '1100']);
});

test.each([
  [{ claim: 4.5 }, 'claim'],
  [{ iid: 'yes' }, 'iid'],
  [{ restart: 'file' }, '"restart"'],
  [{ conditioner: 'md5' }, 'sha-256'],
  [{ conditionerIn: 512 }, 'conditioner'],
  [{ conditioner: 'vetted' }, 'conditionerOut'],
  [{ conditioner: 'sha-256', conditionerOut: 512 }, 'conditionerOut'],
  [{ conditioner: 'unvetted', conditionerOut: 8 }, '--conditioned'],
  [{ conditioner: 'sha-256', conditionedEntropy: 0.9 }, 'unvetted'],
  [{ signal: AbortSignal.abort() }, 'cancelled'],
])('%j is refused', async (options, name) => {
  await expect(assess(nibbles, options)).rejects.toThrow(name);
});

test("the command reads text, and writes NIST's file and the page, but replaces no file", async () => {
  const folder = scratchFolder();
  const bits = simulate(1_000_100, (noise) => noise < 0.6);
  const [capture, page] = ['<b>.txt', 'page.html'].map((name) => join(folder, name));
  writeFileSync(capture, bits.join('\n'));
  const args = [
    'assess',
    capture,
    '--no-predictors',
    '--claim',
    '0.4',
    '--nist-files',
    folder,
    '--html',
    page,
    '--json',
  ];
  const { code, stdout } = await neurand(args);
  expect([code, JSON.parse(stdout).assessed]).toEqual([0, 0.4]);
  expect(Buffer.compare(readFileSync(join(folder, 'raw.bin')), bits.subarray(0, 1_000_000))).toBe(0);
  expect(readFileSync(page, 'utf8')).toContain('<h1>&lt;b&gt;.txt</h1>');
  expect(await neurand(args)).toMatchObject({ code: 2, stderr: expect.stringContaining('raw.bin exists') });
});

describe.skipIf(lacksBrowser())('the page', () => {
  const open = browserForFile();

  test('prints every table whole, with its headings, within the width of A4', async () => {
    const file = join(scratchFolder(), 'page.html');
    writeFileSync(
      file,
      await assessmentPage(await assess(nibbles, { ...standardOnly, iid: true, conditioner: 'sha-256' })),
    );
    const { page, errors } = await open(`file://${file}`, { viewport: { width: 718, height: 1000 } });
    await page.emulateMedia({ media: 'print' });
    expect(await page.locator('thead:visible').count()).toBe(4);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(718);
    expect(errors).toEqual([]);
  });
});
