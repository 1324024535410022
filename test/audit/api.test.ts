import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { expect, test } from 'vitest';
import { runTask } from '../../src/audit/tasks/run-task.ts';
import { loadModel } from '../../src/generator/model.ts';
import { audit, createGenerator } from '../../src/index.ts';
import { run, scratchFolder } from '../support/cli.ts';
import { keystream } from '../support/keystream.ts';
import { inChunks, quickAudit, STATISTICAL } from './support.ts';

const only = STATISTICAL;

async function* endlessBytes(state = {}) {
  try {
    for (state.bytes = 0; ; state.bytes += 65_536) yield keystream(65_536, state.bytes / 65_536);
  } finally {
    state.isClosed = true;
  }
}

test('the report depends on neither the workers, the chunking nor the way in', async () => {
  const bytes = keystream(140_001, 3);
  const file = join(scratchFolder(), 'capture.bin');
  writeFileSync(file, bytes);
  const copy = (data) => deserialize(serialize(data));
  // Like a remote queue: tasks cross as bytes, and finish out of order.
  let submitted = 0;
  const runner = {
    concurrency: 5,
    async run(task) {
      await new Promise((resolve) => setTimeout(resolve, 20 - 10 * (submitted++ % 3)));
      return copy(await runTask(copy(task)));
    },
  };
  const options = { only, pValues: true, sequenceBits: 1001 };
  const expected = await audit(bytes, { ...options, workers: 1 });
  expect(JSON.parse(JSON.stringify(expected))).toEqual(expected);
  expect(await audit(file, { ...options, workers: 3 })).toEqual(expected);
  expect(await audit(inChunks(bytes, 1, 4097, 3, 30_001), { ...options, runner })).toEqual(expected);
  expect(submitted).toBeGreaterThan(4);
});

test('a model is audited under keys of its own, and the report names its weights', async () => {
  const options = { format: undefined };
  const report = await quickAudit({ model: 'gan-v1', bytes: 300_000, label: 'one' }, options);
  expect(report).toMatchObject({
    verdict: 'pass',
    input: { samples: 300_000 },
    model: { ...loadModel('gan-v1').info, label: 'one' },
  });
  const other = await quickAudit({ model: 'gan-v1', bytes: 100, label: 'two' }, options);
  expect(other.input.head).not.toEqual(report.input.head);
  expect([...(await createGenerator({ seed: 'one' })).randomBytes(8)]).not.toEqual(report.input.head);
});

test('progress rises to the end of each phase', async () => {
  const seen = [];
  const onProgress = (progress) => seen.push(progress);
  await quickAudit({ source: 'csprng', bytes: 500_000 }, { format: undefined, onProgress });
  for (const phase of ['reading', 'finishing']) {
    const shares = seen.filter((progress) => progress.phase === phase).map(({ share }) => share);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBe(1);
  }
});

test('reading waits for the workers', async () => {
  const state = {};
  const runner = { concurrency: 2, run: () => new Promise(() => {}) };
  const stalled = quickAudit(endlessBytes(state), { runner, signal: AbortSignal.timeout(1500) });
  await expect(stalled).rejects.toMatchObject({ code: 'CANCELLED' });
  expect(state.bytes).toBeLessThan(40 * 2 ** 20);
});

test('an abort stops the audit and closes its input', async () => {
  const state = {};
  const controller = new AbortController();
  const onProgress = ({ samples }) => samples > 2e6 && controller.abort();
  const aborted = audit(endlessBytes(state), { only, signal: controller.signal, onProgress });
  await expect(aborted).rejects.toMatchObject({ code: 'CANCELLED' });
  await expect.poll(() => state.isClosed, { timeout: 10_000 }).toBe(true);
});

test('an abort is heard while the input is silent, and before it is opened', async () => {
  const silent = { [Symbol.asyncIterator]: () => ({ next: () => new Promise(() => {}) }) };
  await expect(audit(silent, { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({ code: 'CANCELLED' });
  await expect(audit(silent, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'CANCELLED' });
});

test('a list of numbers, which is read whole before it opens, shows progress and can be aborted', async () => {
  let isClosed = false;
  async function* endlessNumbers() {
    try {
      while (true) yield Buffer.from('17\n4\n251\n'.repeat(10_000));
    } finally {
      isClosed = true;
    }
  }
  const controller = new AbortController();
  const onProgress = ({ phase }) => phase === 'opening' && controller.abort();
  const aborted = audit(endlessNumbers(), { only, signal: controller.signal, onProgress });
  await expect(aborted).rejects.toMatchObject({ code: 'CANCELLED' });
  await expect.poll(() => isClosed, { timeout: 10_000 }).toBe(true);
});

test('a task that fails, fails the audit, and closes its input', async () => {
  const state = {};
  const runner = { concurrency: 2, run: () => Promise.reject(new Error('worker lost')) };
  await expect(quickAudit(endlessBytes(state), { runner })).rejects.toThrow('worker lost');
  expect(state.isClosed).toBe(true);
});

test.each([
  [{ only: ['sp800'] }, 'only'],
  [{ only: [] }, 'only'],
  [{ workers: 0 }, 'workers'],
  [{ bit: 4 }, '"bit"'],
  [null, 'options'],
  [{ only: ['counts'], claim: 1 }, 'sp800-90b stage'],
  [{ only: ['counts'], predictors: ['lattice'] }, 'predictors stage'],
  [{ sequenceBits: 99 }, 'sequenceBits'],
  [{ sequenceBits: 1e9 }, 'sequenceBits'],
  [{ parameters: { serialM: 99 } }, 'serialM'],
  [{ claim: 8.5 }, 'claim'],
  [{ claim: Number.NaN }, 'claim'],
])('%j is refused', async (options, name) => {
  await expect(audit(keystream(1000), options)).rejects.toMatchObject({
    code: 'INVALID_ARGUMENT',
    message: expect.stringContaining(name),
  });
});

test('importing neurand loads no audit code, and a finished audit leaves the process free to exit', async () => {
  const folder = scratchFolder();
  const hooks = join(folder, 'hooks.mjs');
  writeFileSync(
    hooks,
    `import { writeSync } from 'node:fs';
     export function load(url, context, next) { writeSync(1, url + '\\n'); return next(url, context); }`,
  );
  const script = `
    import { writeSync } from 'node:fs';
    import { register } from 'node:module';
    register(${JSON.stringify(`file://${hooks}`)});
    const { audit } = await import('neurand');
    writeSync(1, 'IMPORTED\\n');
    writeSync(1, (await audit({ source: 'csprng', bytes: 250000 }, { only: ['sp800-22'] })).verdict);`;
  const { code, stdout } = await run(process.execPath, ['--input-type=module', '--eval', script]);
  const [before, after] = stdout.split('IMPORTED');
  expect(before.match(/src\/(audit|battery|sources)\/.*|piscina/g)).toEqual(['src/audit/index.js']);
  expect(after).toMatch(/tasks\/thread\.js.*pass$/s);
  expect(code).toBe(0);
});

test.each([
  ['nothing', undefined],
  ['an ArrayBuffer', new ArrayBuffer(8)],
  ['a function that returns nothing', () => {}],
  ['a list with a gap', [1, 2, Number.NaN]],
  ['a misspelt size', { model: 'gan-v1', size: 100 }],
  ['a model and a source', { model: 'gan-v1', source: 'mt19937' }],
])('%s is refused as an input', async (_, input) => {
  await expect(audit(input, { only })).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
});
