// Every check must fail a generator that was made to be bad in its way, and none may fail a good one.
import { describe, expect, test } from 'vitest';
import { CONSTANCY_SHARE, earlyLookScale, FALSE_ALARM_BUDGET } from '../../src/audit/budget.ts';
import { STAGE_NAMES, STAGES } from '../../src/audit/stages/registry.ts';
import { keystream } from '../support/keystream.ts';
import { biasedBytes, bitAt, checkNamed, decimalText, failedNames, packBits, quickAudit, uniforms } from './support.ts';

const SEQUENCE_BYTES = 125_000;

function dice(count, roll) {
  const next = uniforms(2 * count);
  let last = 1;
  return decimalText(
    Array.from({ length: count }, () => {
      last = roll(1 + Math.floor(6 * next()), next(), last);
      return last;
    }),
  );
}

function stickyBits(bitCount, chanceOfChange) {
  const next = uniforms(bitCount);
  let bit = 0;
  return packBits(bitCount, () => {
    bit ^= next() < chanceOfChange;
    return bit;
  });
}

describe('a good source', () => {
  test.each([1, 2, 3])('passes every check (key %i)', async (key) => {
    const report = await quickAudit(keystream(1_000_000, key));
    expect(report.checks.map(({ outcome }) => outcome)).toEqual(new Array(22).fill('pass'));
    expect(report.summary).toBe('PASS: 22 checks found no flaw. Read 1,000,000 samples as binary, 8-bit samples.');
  });

  test.each(['u16le', 'u32be', 'i16be'])('passes as %s', async (format) => {
    expect((await quickAudit(keystream(250_000, 4), { format })).verdict).toBe('pass');
  });

  test('passes as dice, which skip the bit tests, with the inferred alphabet in the verdict line', async () => {
    const report = await quickAudit(
      dice(6000, (fair) => fair),
      { format: undefined },
    );
    expect(report.summary).toMatch(/^PASS.*6 values from 1 to 6 \(inferred\)/);
    expect(report.sp80022).toBeUndefined();
    const skipped = report.checks.filter(({ outcome }) => outcome === 'not-applicable');
    expect(skipped.map(({ name }) => name)).toEqual(['Bit positions', 'SP 800-22']);
  });
});

test('the budgets sum to no more than 1 in 10,000', async () => {
  const shares = STAGES.reduce((sum, { share }) => sum + share, CONSTANCY_SHARE);
  let looks = 1;
  for (let ordinal = 1; ordinal <= 1e6; ordinal++) looks += earlyLookScale(ordinal);
  expect(looks * shares * FALSE_ALARM_BUDGET).toBeLessThanOrEqual(1e-4 + 1e-18);
  const { checks } = await quickAudit(keystream(1000));
  for (const stage of new Set(checks.map((check) => check.stage))) {
    const spent = checks.filter((check) => check.stage === stage).reduce((sum, { budget }) => sum + budget, 0);
    expect(spent / FALSE_ALARM_BUDGET).toBeCloseTo(STAGES.find((entry) => entry.stage.name === stage).share, 12);
  }
});

describe('pooled checks', () => {
  test('1 MB with 50.2% ones fails', async () => {
    const report = await quickAudit(biasedBytes(1_000_000, 0.502));
    expect(report.summary).toMatch(/^FAIL.*50\.[12]\d% of the bits are ones/);
    expect(failedNames(report)).toContain('Frequency');
  });

  test('the most biased bit is named, even when several are past the range of a p-value', async () => {
    const next = uniforms(200_000);
    const bytes = keystream(100_000, 2).map((byte) => (byte & 0x7e) | (next() < 0.6) | ((next() < 0.8) << 7));
    expect(checkNamed(await quickAudit(bytes, { only: ['counts'] }), 'Bit positions').finding).toMatch(/^bit 7 /);
  });

  test('1 MB whose bits change 49.85% of the time fails', async () => {
    expect(failedNames(await quickAudit(stickyBits(8e6, 0.4985)))).toContain('Transitions, whole input');
  });

  test('a fault in the unused tail fails', async () => {
    const bytes = Buffer.concat([keystream(SEQUENCE_BYTES), biasedBytes(50_000, 0.52)]);
    const report = await quickAudit(bytes, { only: ['sp800-22'] });
    expect(report.sp80022).toMatchObject({ sequences: 1, unusedBits: 400_000 });
    expect(failedNames(report)).toEqual(['Ones, whole input']);
  });

  test('a stuck bit is named', async () => {
    const report = await quickAudit(keystream(SEQUENCE_BYTES).map((byte) => byte | 8));
    expect(report.summary).toContain('bit 3 of every sample is stuck at 1');
  });

  test('one weak bit of 32 is named', async () => {
    const bytes = keystream(400_000);
    const next = uniforms(100_000);
    for (let index = 3; index < bytes.length; index += 4) if (next() < 0.03) bytes[index] &= ~4;
    const report = await quickAudit(bytes, { format: 'u32le', only: ['counts'] });
    expect(checkNamed(report, 'Bit positions').cause).toMatch(/^bit 26 is 1 in 48\.\d%/);
  });

  test('values that a stated width leaves unused count against the source', async () => {
    const text = decimalText(keystream(20_000).map((byte) => byte >> 1));
    const options = { format: 'decimal', only: ['counts'] };
    const { summary, coverage } = await quickAudit(text, options);
    expect(summary).toMatch(/^PASS.*7-bit samples \(inferred\)/);
    expect(coverage.outOfReach[0].kind).toContain('stuck bits above the 7 that were inferred');
    expect((await quickAudit(text, { ...options, bits: 8 })).summary).toMatch(/^FAIL.*bit 7 .* stuck at 0/);
  });

  test('loaded dice fail', async () => {
    const loaded = dice(10_000, (fair, chance) => (chance < 0.04 ? 6 : fair));
    const report = await quickAudit(loaded, { format: undefined });
    expect(checkNamed(report, 'Value counts').cause).toBe('the value 6 is too common');
  });

  test('dice that tend to repeat fail on pairs alone', async () => {
    const sticky = dice(10_000, (fair, chance, last) => (chance < 0.08 ? last : fair));
    expect(failedNames(await quickAudit(sticky, { format: undefined, only: ['counts'] }))).toEqual(['Pair counts']);
  });

  test('a faint unevenness over all values fails, though no value or bit stands out', async () => {
    const next = uniforms(500_000);
    const isFavoured = keystream(128, 9);
    // Moves samples between each value and its complement, in a direction that is fixed for the pair.
    const bytes = keystream(500_000).map((byte) => {
      const favoured = Math.min(byte, 255 - byte) ^ (isFavoured[Math.min(byte, 255 - byte)] & 1 ? 255 : 0);
      return next() < 0.025 ? favoured : byte;
    });
    const report = await quickAudit(bytes, { only: ['counts'] });
    expect(checkNamed(report, 'Value counts').cause).toBe('some values are more common than others');
  });

  test('a generator that runs through its period is too even', async () => {
    const report = await quickAudit(Uint8Array.from({ length: 5120 }, (_, index) => index * 77));
    expect(checkNamed(report, 'Value counts').cause).toContain('more evenly than chance');
  });
});

describe('each SP 800-22 test', () => {
  const good = keystream(SEQUENCE_BYTES, 5);
  const edited = (edit) => packBits(1e6, (index) => edit(index) ?? bitAt(good, index));
  const shiftRegister = () => {
    const bits = Array.from({ length: 127 }, (_, index) => bitAt(good, index));
    for (let index = 127; index < 1e6; index++) bits[index] = bits[index - 127] ^ bits[index - 64];
    return packBits(1e6, (index) => bits[index]);
  };
  const runsOfOnes = () => edited((index) => (index % 2000 < 20 ? 1 : index % 2000 < 40 ? 0 : null));
  const tetheredWalk = () => {
    let sum = 0;
    return packBits(1e6, (index) => {
      const bit = Math.abs(sum) >= 4 ? Number(sum < 0) : bitAt(good, index);
      sum += 2 * bit - 1;
      return bit;
    });
  };
  const drift = () => Buffer.concat([biasedBytes(62_500, 0.508), biasedBytes(62_500, 0.492, 2)]);

  test.each([
    ['Frequency', () => biasedBytes(SEQUENCE_BYTES, 0.505)],
    ['BlockFrequency', () => edited((index) => (index % 1024 < 16 ? (index >> 10) & 1 : null))],
    ['CumulativeSums', drift],
    ['Runs', () => stickyBits(1e6, 0.495)],
    ['LongestRun', runsOfOnes],
    ['Rank', () => edited((index) => (index % 1024 >= 992 ? bitAt(good, index - 992) : null))],
    ['FFT', () => edited((index) => (index >= 500_000 ? bitAt(good, index - 500_000) : null))],
    [
      'NonOverlappingTemplate',
      () => edited((index) => (index % 1500 < 9 ? (0b001011011 >> (index % 1500)) & 1 : null)),
    ],
    ['OverlappingTemplate', runsOfOnes],
    ['Universal', () => edited((index) => (index % 70 >= 63 ? bitAt(good, index - 7) : null))],
    ['ApproximateEntropy', () => edited((index) => (index % 16 === 9 ? bitAt(good, index - 9) : null))],
    ['RandomExcursions', tetheredWalk],
    ['RandomExcursionsVariant', tetheredWalk],
    ['Serial', () => edited((index) => (index % 16 === 15 ? bitAt(good, index - 15) : null))],
    ['LinearComplexity', shiftRegister],
  ])('%s fails a generator made for it', async (name, generate) => {
    const check = checkNamed(await quickAudit(generate(), { only: ['sp800-22'] }), name);
    expect(check).toMatchObject({ outcome: 'fail', cause: expect.any(String) });
  });

  test('one bad sequence among many is found and named', async () => {
    const bytes = keystream(12 * SEQUENCE_BYTES);
    bytes.set(shiftRegister(), 6 * SEQUENCE_BYTES);
    const check = checkNamed(await quickAudit(bytes), 'LinearComplexity');
    expect(check).toMatchObject({ outcome: 'fail', finding: expect.stringContaining('sequence 7 ') });
  });

  test('many mildly low sequences fail, though none is extreme and their biases cancel', async () => {
    const sequences = Array.from({ length: 200 }, (_, index) => biasedBytes(250, index % 2 ? 0.513 : 0.487, index));
    const report = await quickAudit(Buffer.concat(sequences), { sequenceBits: 2000 });
    expect(checkNamed(report, 'Ones, whole input').outcome).toBe('pass');
    expect(checkNamed(report, 'Frequency')).toMatchObject({
      outcome: 'fail',
      finding: expect.stringContaining('200 sequences'),
    });
  });
});

describe('health tests', () => {
  const only = ['sp800-90b'];

  test('a short stall fails, and is located', async () => {
    const report = await quickAudit(keystream(1_000_000).fill(7, 600_000, 600_008), { only });
    expect(failedNames(report)).toEqual(['Repetition count']);
    expect(checkNamed(report, 'Repetition count').finding).toContain('600,000');
  });

  test('a stretch crowded with one value fails', async () => {
    const bytes = keystream(100_000);
    for (let index = 5120; index < 5632; index += 16) bytes[index] = 9;
    expect(failedNames(await quickAudit(bytes, { only }))).toEqual(['Adaptive proportion']);
  });

  test('a raw source fails at full entropy, and passes at a claim that its estimate supports', async () => {
    const raw = biasedBytes(100_000, 0.75);
    expect((await quickAudit(raw, { only })).verdict).toBe('fail');
    expect((await quickAudit(raw, { only, effort: 'quick', claim: 1.6 })).verdict).toBe('pass');
  });
});

describe('degenerate input', () => {
  test.each(STAGE_NAMES)('constant data fails under %s alone, whatever is claimed', async (stage) => {
    for (const length of [4, 3000]) {
      const claim = stage === 'sp800-90b' ? 0.001 : undefined;
      const report = await quickAudit(new Uint8Array(length).fill(0xa5), { only: [stage], claim });
      expect(report.verdict).toBe('fail');
      expect(checkNamed(report, 'Constant data').cause).toBe('every sample is 165');
    }
  });

  test('0101... fails', async () => {
    const report = await quickAudit(Buffer.from('01'.repeat(100)), { format: 'bits' });
    expect(report.summary).toMatch(/^FAIL.*100\.0% of the bits differ/);
  });

  test.each([1, 100, 2000])('%i bytes are inconclusive, and the size named is the least that passes', async (count) => {
    const { verdict, samplesNeeded, checks } = await quickAudit(keystream(count));
    expect(verdict).toBe('inconclusive');
    for (const check of checks.filter(({ outcome }) => outcome !== 'pass')) {
      expect(check.samplesNeeded).toBeGreaterThan(count);
    }
    expect((await quickAudit(keystream(samplesNeeded - 1))).verdict).toBe('inconclusive');
    expect((await quickAudit(keystream(samplesNeeded))).verdict).toBe('pass');
  });

  test('dice never pass on bit tests that could not run', async () => {
    const report = await quickAudit(
      dice(6000, (fair) => fair),
      { format: undefined, only: ['sp800-22'] },
    );
    expect(report).toMatchObject({ verdict: 'inconclusive', samplesNeeded: null });
  });
});

describe('a short list whose width is inferred', () => {
  // A fair source of three values gives so few ones more often than the budget allows.
  const values = Array.from({ length: 40 }, (_, index) => (index % 14 === 3 ? 1 : 2 * ((index * index) % 7 < 2)));
  const auditList = (list, options) => quickAudit(decimalText(list), { format: undefined, ...options });

  test('is not failed for lacking a value that it may never have had', async () => {
    expect((await auditList(values)).summary).toMatch(/^INCONCLUSIVE.*range in doubt; give --bits/);
    expect((await auditList(values, { bits: 2 })).verdict).toBe('fail');
  });

  test('still fails when it is constant, or far from random', async () => {
    expect((await auditList([200, 200, 200, 200])).verdict).toBe('fail');
    expect((await auditList(Array.from({ length: 200 }, (_, index) => 255 * (index % 2)))).verdict).toBe('fail');
  });
});

test('the rows of a single sequence are counted, so that one low p-value does not read as a failure', async () => {
  const { finding } = checkNamed(await quickAudit(keystream(SEQUENCE_BYTES)), 'NonOverlappingTemplate');
  expect(finding).toMatch(/^p >= 0.01 in 14\d of 148 rows$/);
});

test('nearly constant data is not described as constant', async () => {
  const report = await quickAudit(new Uint8Array(40_000).fill(255, 1), { only: ['counts'] });
  expect(report.summary).toContain('is 1 in 99.9975% of the samples');
});

test('checks that are made for long input hold back a short one only when they alone were chosen', async () => {
  const verdictOf = async (only) => (await quickAudit(keystream(750), { bits: 1, only })).verdict;
  expect(await verdictOf(['counts', 'streaming'])).toBe('pass');
  expect(await verdictOf(['streaming'])).toBe('inconclusive');
});
