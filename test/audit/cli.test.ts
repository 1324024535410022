import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { neurand, scratchFolder } from '../support/cli.ts';
import { keystream } from '../support/keystream.ts';
import { biasedBytes, STATISTICAL } from './support.ts';

const audit = (args, input) => neurand(['audit', '--only', STATISTICAL.join(), ...args], { input });

test('a good capture exits 0, with the same JSON from a file and from standard input', async () => {
  const bytes = keystream(125_000);
  const file = join(scratchFolder(), 'capture.bin');
  writeFileSync(file, bytes);
  const fromFile = await audit([file, '--json', '--p-values']);
  expect(fromFile.code).toBe(0);
  const report = JSON.parse(fromFile.stdout);
  expect(report).toMatchObject({
    formatVersion: 1,
    verdict: 'pass',
    input: { format: 'binary', bitsPerSample: 8, samples: 125_000, head: [...bytes.subarray(0, 8)] },
    sp80022: { sequences: 1 },
    sp80090b: { assessed: expect.any(Number), literal: { mostCommonValue: expect.any(Number) } },
  });
  expect(report.sp80022.rows).toHaveLength(188);
  const firstRow = { test: 'Frequency', passed: 1, total: 1, uniformityP: null, pValues: [expect.any(Number)] };
  expect(report.sp80022.rows[0]).toMatchObject(firstRow);
  expect((await audit(['-', '--json', '--p-values'], bytes)).stdout).toBe(fromFile.stdout);
});

test('a bad capture exits 1, with the verdict, then the table, then the cause', async () => {
  const { code, stdout } = await audit(['-'], biasedBytes(20_000, 0.55));
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /^FAIL: .* of the bits are ones, not 50%\.[^\n]*\n\n {2}Check +Result.*\nWhat failed.*Min-entropy/s,
  );
});

test('too little data exits 3, and names the size needed', async () => {
  const { code, stdout } = await audit(['-'], keystream(200));
  expect(code).toBe(3);
  expect(stdout).toMatch(/^INCONCLUSIVE: .* needs [\d,]+ samples\./);
});

test('options reach the stages', async () => {
  const settings = ['--sequence-bits', '4000', '--parameter', 'serialM=5,overlappingM=4', '--claim', '0.5'];
  const { stdout } = await audit(['-', '--json', '--format', 'u16be', '--no-estimates', ...settings], keystream(2100));
  const report = JSON.parse(stdout);
  expect(report).toMatchObject({
    input: { bitsPerSample: 16 },
    sp80022: { sequences: 4, unusedBits: 800, parameters: { serialM: 5, overlappingM: 4 } },
    health: { claim: 0.5 },
  });
  expect(report.sp80090b).toBeUndefined();
});

test("a model's report names its weights, and a label stays text", async () => {
  const { code, stdout } = await audit(['--model', 'gan-v1', '--size', '64KiB', '--label', 'a\x1b[2J', '--p-values']);
  expect(code).toBe(0);
  expect(stdout).toMatch(/65,536 samples.*CumulativeSums +reverse +1\/1.*Model gan-v1, weights [\da-f]{64}/s);
  expect(stdout).not.toContain('\x1b');
});

test.each([
  [[], 'give one of'],
  [['-', '--model', 'gan-v1'], 'give one of'],
  [['no-such-file'], 'no-such-file'],
  [['-'], 'empty'],
  [['-', '--only', 'nist'], 'sp800-22'],
  [['-', '--size', '0'], '--size'],
  [['-', '--parameter', 'serialM'], 'NAME=NUMBER'],
  [['--source', 'mt19937', '--label', 'a'], '--label'],
  [['-', '--data-dir', 'unused'], 'given with --model'],
  [['--model', 'gan-v1', '--data-dir', 'unused', '--label', 'a'], 'cannot be used with'],
  [['-', '--queue', 'unused', '--workers', '2'], 'cannot be used with'],
  [['--model', 'gan-v1', '--bits', '4'], 'bits'],
  [['--source', 'homodyne-raw:bits=12', '--size', '1'], 'no samples'],
])('%j exits 2, and says why', async (args, reason) => {
  expect(await audit(args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(reason) });
});
