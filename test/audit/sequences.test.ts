import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BatchCutter, sequenceOf } from '../../src/audit/stages/sp800-22/batches.ts';
import { PValueTally } from '../../src/audit/stages/sp800-22/second-level.ts';
import { BitCounts } from '../../src/audit/stages/sp800-22/whole-input.ts';
import { keystream } from '../support/keystream.ts';
import { lacksShared, sharedPath } from '../support/outside.ts';
import { bitAt, checkNamed, quickAudit } from './support.ts';

const only = ['sp800-22'];
const reference = (name) => JSON.parse(readFileSync(sharedPath('reference/sp800-22', `${name}.json`), 'utf8'));
const bitText = (bytes, count) => Array.from({ length: count }, (_, index) => bitAt(bytes, index)).join('');

const kept = (batch) => ({ ...batch, bytes: Uint8Array.from(batch.bytes) });

function expectClose(actual, expected) {
  if (expected === null) expect(actual).toBeNull();
  else expect(Math.abs(actual - expected)).toBeLessThanOrEqual(1e-6);
}

test.skipIf(lacksShared()).each([10, 100])("the rows for %i sequences are those of STS's report", async (sequences) => {
  const expected = reference(`aes-${sequences}x1000000`);
  const { verdict, sp80022 } = await quickAudit(keystream(125_000 * sequences), { only, pValues: true });
  expect(verdict).toBe('pass');
  expect(sp80022.rows).toHaveLength(188);
  sp80022.rows.forEach((row, index) => {
    const { index: _, uniformityP, ...exact } = expected.rows[index];
    expect(row).toMatchObject(exact);
    expectClose(row.uniformityP, uniformityP);
    expected.sequencePValues?.forEach((pValues, sequence) => {
      expectClose(row.pValues[sequence], pValues[index]);
    });
  });
});

test.skipIf(lacksShared())('an input that is short, and ends inside a byte, is one whole sequence', async () => {
  const text = Buffer.from(bitText(keystream(2502), 20_011));
  const { sp80022 } = await quickAudit(text, { only, format: 'bits', pValues: true });
  expect(sp80022).toMatchObject({ sequences: 1, sequenceBits: 20_011, unusedBits: 0 });
  const expected = Object.values(reference('aes-prefix-20011').pValues).flat();
  expect(sp80022.rows).toHaveLength(expected.length);
  for (const [index, row] of sp80022.rows.entries()) expectClose(row.pValues[0], expected[index]);
});

test('the sequence length and the parameters can be set', async () => {
  const bytes = keystream(30_000);
  const options = { only, pValues: true, parameters: { nonOverlappingM: 3, serialM: 4 } };
  const report = await quickAudit(bytes, { ...options, sequenceBits: 70_000 });
  expect(report.sp80022).toMatchObject({ sequences: 3, unusedBits: 30_000, parameters: { serialM: 4 } });
  expect(report.sp80022.rows).toHaveLength(188 - 148 + 4);
  const second = await quickAudit(bytes.subarray(8750, 17_500), options);
  expect(report.sp80022.rows.map(({ pValues }) => pValues[1])).toEqual(
    second.sp80022.rows.map((row) => row.pValues[0]),
  );
  expect(checkNamed(report, 'Universal')).toMatchObject({
    outcome: 'not-applicable',
    finding: 'needs sequences of 387,840 bits',
  });
});

test("STS's stars mark too few passes and lopsided p-values", () => {
  const summarize = (pValueAt) => {
    const tally = new PValueTally({ test: 'Runs' });
    for (let index = 0; index < 100; index++) tally.add(pValueAt(index));
    return tally.summarize();
  };
  const failing = (count) => summarize((index) => (index < count ? 0.001 : (index + 1) / 101));
  expect(failing(4)).toMatchObject({ passed: 96, proportionStarred: false, uniformityStarred: false });
  expect(failing(5)).toMatchObject({ passed: 95, proportionStarred: true });
  expect(summarize(() => 0.5)).toMatchObject({ proportionStarred: false, uniformityStarred: true });
});

function forAnyChunking(maxBits, extra, check) {
  const bitCounts = fc.integer({ min: 1, max: maxBits });
  const property = fc.property(bitCounts, fc.integer({ min: 1, max: 700 }), extra, (bitCount, chunkBytes, drawn) => {
    const bytes = keystream(Math.ceil(bitCount / 8), bitCount);
    const whole = bytes.subarray(0, bitCount >> 3);
    const chunks = Array.from({ length: Math.ceil(whole.length / chunkBytes) }, (_, index) =>
      whole.subarray(index * chunkBytes, (index + 1) * chunkBytes),
    );
    const leftover = [bytes.at(-1) >> (8 - (bitCount % 8)), bitCount % 8];
    check(bitText(bytes, bitCount), chunks, leftover, drawn);
  });
  fc.assert(property, { numRuns: 200 });
}

test('sequences are consecutive bits of the input, however it is chunked', () => {
  forAnyChunking(20_000, fc.integer({ min: 1, max: 40 }), (text, chunks, leftover, sequenceBits) => {
    const cutter = new BatchCutter(sequenceBits);
    const batches = [...chunks.flatMap((chunk) => Array.from(cutter.push(chunk), kept)), cutter.finish(...leftover)];
    const sequences = batches.flatMap((batch) =>
      Array.from({ length: batch.sequences }, (_, index) => bitText(sequenceOf(batch, index), batch.sequenceBits)),
    );
    expect(sequences).toEqual(text.match(new RegExp(`.{${sequenceBits}}`, 'g')) ?? [text]);
  });
});

test('batches that end inside a byte lose no bit', () => {
  const [sequenceBits, bytes] = [1_000_003, keystream(500_002)];
  const cutter = new BatchCutter(sequenceBits);
  const batches = Array.from(cutter.push(bytes), kept);
  expect([batches.length, cutter.finish(0, 0).sequences]).toEqual([4, 0]);
  for (const [index, batch] of batches.entries()) {
    const sequence = sequenceOf(batch, 0);
    for (const bit of [0, 1, 2, 3, 4, 5, 6, 7].flatMap((offset) => [offset, sequenceBits - 1 - offset])) {
      expect(bitAt(sequence, bit)).toBe(bitAt(bytes, index * sequenceBits + bit));
    }
  }
});

test('ones and transitions are counted exactly, however the input is chunked', () => {
  forAnyChunking(8000, fc.constant(null), (text, chunks, leftover) => {
    const counts = new BitCounts();
    for (const chunk of chunks) counts.push(chunk);
    counts.pushBits(...leftover);
    const transitions = text.match(/0+|1+/g).length - 1;
    expect(counts).toMatchObject({ bits: text.length, ones: text.replaceAll('0', '').length, transitions });
  });
});
