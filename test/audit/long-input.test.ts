import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { auditPage } from '../../src/pages/index.ts';
import { cardsOf } from '../pages/support.ts';
import { background } from '../support/background.ts';
import { cliPath, neurand, scratchFolder } from '../support/cli.ts';
import { keystream } from '../support/keystream.ts';
import { quickAudit, uniforms } from './support.ts';

const MEBIBYTE = 2 ** 20;
const only = ['counts'];

async function* endless(state = {}, goodMebibytes = Number.POSITIVE_INFINITY) {
  try {
    for (let index = 0; ; index++) yield index < goodMebibytes ? keystream(MEBIBYTE, index) : new Uint8Array(MEBIBYTE);
  } finally {
    state.isClosed = true;
  }
}

test('an endless stream is looked at as it doubles, and stops at the first failure', async () => {
  const [state, looks] = [{}, []];
  const onLook = ({ input, verdict }) => looks.push([input.samples / MEBIBYTE, verdict]);
  const report = await quickAudit(endless(state, 3), { only, onLook });
  expect(looks.join(' ')).toBe('1,pass 2,pass 4,fail');
  expect(report).toMatchObject({
    verdict: 'fail',
    input: { samples: 4 * MEBIBYTE },
    coverage: { stoppedBy: 'failure' },
  });
  expect(state.isClosed).toBe(true);
});

test('with a size it is read that far, failed or not', async () => {
  const { input, coverage } = await quickAudit(endless({}, 0), { only, size: 3_000_001 });
  expect([input.samples, coverage.stoppedBy]).toEqual([3_000_001, undefined]);
});

test('--size gives the report of a file that was cut there, from a file and from a pipe', async () => {
  const [bytes, file] = [keystream(400_000), join(scratchFolder(), 'capture.bin')];
  writeFileSync(file, bytes);
  const args = ['--only', 'counts', '--json', '--format', 'u16le', '--size', '100KB'];
  const cut = await quickAudit(bytes.subarray(0, 100_000), { only, format: 'u16le' });
  expect(JSON.parse((await neurand(['audit', file, ...args])).stdout)).toEqual(cut);
  expect(JSON.parse((await neurand(['audit', '-', ...args], { input: bytes })).stdout)).toEqual(cut);
});

test('a stream that is stopped while it is silent is judged on all that came', async () => {
  const stopper = new AbortController();
  async function* trickle() {
    yield keystream(9000);
    stopper.abort();
    await new Promise(() => {});
  }
  const report = await quickAudit(trickle(), { only, stop: stopper.signal });
  expect(report).toMatchObject({ verdict: 'pass', input: { samples: 9000 }, coverage: { stoppedBy: 'request' } });
});

test('Ctrl-C gives the report so far', async () => {
  const audit = background(process.execPath, [cliPath, 'audit', '/dev/urandom', '--only', 'counts']);
  await audit.prints('2,097,152 samples: 3 checks found no flaw so far');
  audit.kill('SIGINT');
  expect(await audit.exit).toBe(0);
  expect(audit.log()).toMatch(/^PASS: .*\nReading was stopped on request/m);
});

test('SP 800-22 tests every sequence of a long input when it is named, and otherwise 1,000 spread over it', async () => {
  // The runner only counts the sequences, since testing them takes seconds.
  let sequences = 0;
  async function run() {
    sequences++;
    return [];
  }
  const runner = { concurrency: 2, run };
  const options = { only: ['sp800-22'], size: 150e6, runner };
  const repeated = keystream(MEBIBYTE);
  async function* bytes() {
    while (true) yield repeated;
  }
  await quickAudit(bytes(), options);
  expect(sequences).toBe(1200);
  sequences = 0;
  await quickAudit(bytes(), { ...options, everySequence: false });
  // Some of the first 100, which the early looks go by, are displaced later.
  expect(sequences).toBeGreaterThan(1000);
  expect(sequences).toBeLessThan(1020);
});

test.each([
  [
    'a function of dice',
    () =>
      (
        (next) => () =>
          1 + Math.floor(6 * next())
      )(uniforms(2 ** 20)),
    2 ** 20,
    6,
  ],
  ['an array', () => Array.from(keystream(6000), (byte) => byte - 128), 6000, 256],
  ['a typed array', () => new Uint16Array(Uint8Array.from(keystream(12_000)).buffer).subarray(1), 5999, 65_536],
])('%s is audited as it is', async (_, make, samples, alphabetSize) => {
  const report = await quickAudit(make(), { only, format: undefined });
  expect(report).toMatchObject({ verdict: 'pass', input: { samples, alphabetSize } });
});

test('a biased function fails, and so does a typed array that leaves its top bit unused', async () => {
  const next = uniforms(2 ** 20);
  const options = { only, format: undefined, size: 4000 };
  expect((await quickAudit(() => Math.round(5 * next()), options)).summary).toMatch(/^FAIL.*values/);
  const words = Uint32Array.from({ length: 1000 }, (_, index) => keystream(4, index).readUInt32LE() >>> 1);
  expect((await quickAudit(words, options)).verdict).not.toBe('pass');
});

test('a pass says how hard it looked in its first lines, as text, as JSON and on the page', async () => {
  const input = keystream(20_000);
  const args = ['audit', '-', '--only', 'counts,predictors', '--predictor', 'gf2-linear', '--effort', 'quick'];
  const report = JSON.parse((await neurand([...args, '--json'], { input })).stdout);
  expect(report.coverage).toMatchObject({
    effort: 'quick',
    leftOut: expect.arrayContaining(['sp800-22', 'sp800-90b']),
    stages: ['counts', 'predictors'].map((stage) => ({ stage, samplesRead: 20_000 })),
    outOfReach: [{ kind: 'Mersenne Twisters', samplesNeeded: 640_000 }],
  });
  const said =
    /Effort: quick\. Stages left out: .*sp800-22, sp800-90b\. Samples read: counts all; predictors all\.\n?Out of reach: Mersenne Twisters \(640,000 samples needed\)/;
  expect((await neurand(args, { input })).stdout.split('\n').slice(0, 3).join('\n')).toMatch(said);
  expect(cardsOf(await auditPage(report)).PASS).toMatch(said);
});
