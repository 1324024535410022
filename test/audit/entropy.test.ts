import { expect, test } from 'vitest';
import { controlDataset, controlKey, toControl } from '../../src/audit/stages/sp800-90b/control.ts';
import { renderText } from '../../src/audit/text/index.ts';
import { MAX_ASSESSED_SAMPLES, prepareDataset } from '../../src/battery/sp800-90b/index.ts';
import { assessEntropy } from '../sp800-90b/assess.ts';
import { DETERMINISTIC, NOISY } from '../sp800-90b/signals.ts';
import { keystream } from '../support/keystream.ts';
import { biasedBytes, quickAudit } from './support.ts';

const options = { only: ['sp800-90b'], estimates: true };
const BYTES = { bitsPerSample: 8, alphabetSize: 256 };

test('the stored controls are what the estimators give', async () => {
  const controls = {};
  for (const length of [1_000_000, MAX_ASSESSED_SAMPLES]) {
    for (const bitsPerSample of [1, 4, 8]) {
      const shape = { length, bitsPerSample, alphabetSize: 2 ** bitsPerSample };
      controls[controlKey(shape)] = toControl(assessEntropy(await controlDataset(shape)));
    }
  }
  // Rounded, since the last digits of Math.log differ between versions of Node.
  const rounded = (_, value) => (typeof value === 'number' ? Number(value.toFixed(9)) : value);
  await expect(`${JSON.stringify(controls, rounded, 2)}\n`).toMatchFileSnapshot(
    '../../src/audit/stages/sp800-90b/common-controls.json',
  );
});

test('workers give the estimates of one thread, beside a control of the same size', async () => {
  const bytes = keystream(140_000);
  const { sp80090b } = await quickAudit(bytes, options);
  expect(sp80090b).toEqual({
    ...assessEntropy(prepareDataset(bytes, BYTES)),
    control: toControl(assessEntropy(await controlDataset({ ...BYTES, length: bytes.length }))),
  });
  expect(sp80090b.control.assessed / sp80090b.assessed).toBeCloseTo(1, 0.5);
});

test('the report says how wide samples were reduced, and how much was assessed', async () => {
  const text = await renderText(await quickAudit(keystream(2_200_000), { ...options, format: 'u16le' }));
  expect(text).toContain('first 1,048,576 of 1,100,000 samples');
  expect(text).toMatch(/16-bit sample was reduced/);
});

test('a low estimate does not fail an audit', async () => {
  const report = await quickAudit(Buffer.concat(new Array(8).fill(keystream(500))), options);
  expect(report.sp80090b.assessed).toBeLessThan(0.1);
  expect(report.verdict).toBe('pass');
});

test('a raw source is told a claim that its health tests hold at', async () => {
  const raw = biasedBytes(50_000, 0.75);
  const [, claim] = /--claim ([\d.]+)\. The health tests hold/.exec(await renderText(await quickAudit(raw, options)));
  expect(Number(claim)).toBeLessThan(-8 * Math.log2(0.75));
  const again = await quickAudit(raw, { ...options, claim: Number(claim) });
  expect(again.verdict).toBe('pass');
  expect(await renderText(again)).not.toContain('--claim');
});

test('a wide, uneven source is told a claim, though its low byte scores as the control does', async () => {
  const noise = keystream(20_000);
  const samples = Uint16Array.from({ length: 10_000 }, (_, at) => noise[at] + 256 * (noise[10_000 + at] % 3));
  const report = await quickAudit(Buffer.from(samples.buffer), { format: 'u16le', estimates: true });
  const text = await renderText(report);
  expect(report.sp80090b.assessed).toBeGreaterThan(0.85 * report.sp80090b.control.assessed);
  expect(text).toContain('--only sp800-90b --claim');
  expect(text.split('\n')[1]).toContain('give --bits 10');
});

const auditSignal = ({ bits, samples }, more) =>
  quickAudit(Buffer.from(samples.buffer), {
    format: bits === 8 ? 'u8' : `u${8 * samples.BYTES_PER_ELEMENT}le`,
    ...more,
  });

test.each(['a slow chirp', 'a 32-bit congruential generator'])('%s gets no credit and no advice', async (name) => {
  const report = await auditSignal(DETERMINISTIC[name](), {
    only: ['counts', 'predictors', 'sp800-90b'],
    estimates: true,
  });
  expect(report.sp80090b.assessed).toBeGreaterThan(4);
  expect(report.sp80090b.credit).toMatchObject({ bits: 0, isDeterministic: true });
  const text = await renderText(report);
  expect(text).toContain('No entropy is credited');
  expect(text).not.toMatch(/conditioner|--claim/);
});

test('noise on tones is credited with the noise alone, and told of a vetted conditioner', async () => {
  const report = await auditSignal(NOISY['tones with faint noise'][1](), {
    only: ['counts', 'sp800-90b'],
    estimates: true,
  });
  const [, samples, claim] = /SHA-256, (\d+) samples for each 256 bits.*--claim ([\d.]+)\./s.exec(
    await renderText(report),
  );
  expect(report.sp80090b.assessed).toBeGreaterThan(5);
  expect(Number(claim)).toBeCloseTo(1.5, 0);
  expect(samples * claim).toBeGreaterThanOrEqual(320);
});

test.each([
  ['a byte counter', DETERMINISTIC['a byte counter'], 7, 'fail'],
  [
    'a generator, though its predictors were left out',
    DETERMINISTIC['the top bytes of a congruential generator'],
    4,
    'fail',
  ],
  ['ideal bytes', NOISY['ideal bytes'][1], 8, 'inconclusive'],
  ['ideal bytes', NOISY['ideal bytes'][1], 5, 'pass'],
])('a claim on %s, with the estimates turned off', async (_, make, claim, verdict) => {
  const report = await auditSignal(make(), { only: ['sp800-90b'], estimates: false, effort: 'quick', claim });
  expect(report.verdict).toBe(verdict);
  if (verdict !== 'pass') expect(report.summary).toContain(`the claim of ${claim} bits`);
});
