import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createGenerator } from '../../src/index.ts';
import { projectRoot, run, scratchFolder } from '../support/cli.ts';

const throughJson = (state) => JSON.parse(JSON.stringify(state));
const next = (rng) => [rng.gamma(2), rng.poisson(9), rng.normal(), rng.spawn('later').uuid()];

test.each(['gan-v1', 'ppo-v1'])(
  'a spawned generator of %s resumes exactly, in a worker of another process',
  async (model) => {
    const rng = (await createGenerator({ seed: 'run-7', model })).spawn('a').spawn('b');
    rng.seek(2n ** 63n + 1n);
    next(rng);
    const json = JSON.stringify(rng.save());
    expect(json.length).toBeLessThan(300);
    const inWorker = `import('neurand').then(async ({ createGenerator }) =>
    console.log(JSON.stringify((${next})(await createGenerator({ state: require('worker_threads').workerData })))))`;
    const script = `new worker_threads.Worker(${JSON.stringify(inWorker)}, { eval: true, workerData: ${json} })`;
    expect(JSON.parse((await run(process.execPath, ['-e', script])).stdout)).toEqual(next(rng));
  },
);

const STORED = {
  formatVersion: 1,
  model: 'gan-v1',
  weightsSha256: 'bd2c8f1d975c302a46c6f9c64f7de909c57a999cb0e63ae298dd5f4b61633f52',
  key: 'cacbf601f3aae7816804cac5abcf6e3ad4179608c3589a9afa9a6c9a6916d4cab327a5f8d0fffca53023628594a2e89d968e94be4476740aba9f16a08161a434',
  position: '0',
};

test('a state of format 1 still opens', async () => {
  const rng = await createGenerator({ state: STORED });
  expect(rng.randomBytes(8).toString('hex')).toBe('6f5152f6c529b958');
  expect(rng.save()).toEqual({ ...STORED, position: '8' });
});

test('a state names its model folder, which may move', async () => {
  const [folder, moved] = [scratchFolder(), scratchFolder()];
  cpSync(join(projectRoot, 'models/gan-v1'), folder, { recursive: true });
  writeFileSync(join(folder, 'model.json'), readFileSync(join(folder, 'model.json'), 'utf8').replace('gan-v1', 'mine'));
  cpSync(folder, moved, { recursive: true });
  const rng = await createGenerator({ seed: 1, model: folder });
  const state = throughJson(rng.save());
  const restored = [await createGenerator({ state }), await createGenerator({ state, model: moved })];
  const expected = next(rng);
  expect(restored.map(next)).toEqual([expected, expected]);
});

test.each([
  [{ state: STORED, model: 'ppo-v1' }, 'MODEL_MISMATCH', /not those of the state/],
  [{ state: STORED, seed: 1 }, 'INVALID_ARGUMENT', /^seed must be left out/],
  [{ state: JSON.stringify(STORED) }, 'INVALID_ARGUMENT', /^state must be the object/],
  [{ state: { ...STORED, formatVersion: 2 } }, 'INVALID_ARGUMENT', /formatVersion must be 1/],
  [{ state: { ...STORED, key: 'ab' } }, 'INVALID_ARGUMENT', /key must be 128 hex/],
  [{ state: { ...STORED, position: '-1' } }, 'INVALID_ARGUMENT', /position/],
  [{ state: { ...STORED, weightsSha256: undefined } }, 'INVALID_ARGUMENT', /weightsSha256/],
])('state %# is refused', async (options, code, pattern) => {
  await expect(createGenerator(options)).rejects.toMatchObject({ code, message: expect.stringMatching(pattern) });
});
