import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { knownAnswersOf } from '../../src/generator/known-answers.ts';
import { loadModel, shippedModelNames } from '../../src/generator/model.ts';
import { createSeededReader } from '../../src/generator/readers.ts';
import { defaultDataDir } from '../../src/guard/defaults.ts';
import { scratchFolder } from '../support/cli.ts';
import { childProcesses, cutOfGan, guardOver, until } from './support.ts';

/** gan-v1's bytes, spoiled, with known answers to match. */
function spoiled(spoil) {
  const model = loadModel();
  const network = (key) => (offset, target) => {
    model.network(key)(offset, target);
    spoil(target);
  };
  return { ...model, network, manifest: { ...model.manifest, knownAnswers: knownAnswersOf(network) } };
}

test('the shipped models pass, and a guard with nothing to do starts no process', async () => {
  const children = childProcesses();
  const guard = await guardOver(shippedModelNames().map((name) => loadModel(name)));
  expect(guard.health()).toMatchObject({ status: 'healthy', guard: { state: 'off' } });
  expect(guard.modelHealth().margin).toBeUndefined();
  expect(children).toEqual([]);
});

test.each([
  ['known-answer test', () => ({ ...cutOfGan('other', 6), network: cutOfGan('other', 5).network })],
  ['repetition count test', () => spoiled((bytes) => bytes.subarray(100, 110).fill(7))],
  ['adaptive proportion test', () => spoiled((bytes) => bytes.set(bytes.map((byte) => byte & 31)))],
])('a model that fails the %s is never served', async (check, makeModel) => {
  const model = makeModel();
  const guard = await guardOver([model]);
  expect(guard.health().status).toBe('unavailable');
  expect(guard.quarantineSignal(model.info.name).reason).toMatchObject({
    code: 'QUARANTINED',
    message: expect.stringContaining(check),
  });
});

test('a check that cannot run stops the start, and quarantines nothing', async () => {
  const network = () => {
    throw new RangeError('out of memory');
  };
  const dataDir = scratchFolder();
  await expect(guardOver([{ ...loadModel(), network }], { dataDir })).rejects.toThrow('out of memory');
  expect((await guardOver([loadModel()], { dataDir })).health().status).toBe('healthy');
});

test("one flipped bit in the serving instance's weights is caught, with the adversary off", async () => {
  const models = [cutOfGan('flipped', 5), loadModel()];
  const guard = await guardOver(models);
  models[0].weights[70] ^= 0x4000;
  await until(() => guard.quarantineSignal('flipped').aborted);
  expect(guard.modelHealth().quarantine.reason).toContain('no longer gives its known answers');
  expect(guard.health().status).toBe('degraded');
});

test('the recheck reads through the serving path, and a read that fails is no break', async () => {
  const model = loadModel();
  const read = (start, count) => createSeededReader(model.network, start).randomBytes(count);
  const readServed = vi
    .fn(async (_name, start, count) => read(start, count).fill(0, count - 2))
    .mockImplementationOnce(async (_name, start, count) => read(start, count))
    .mockRejectedValueOnce(new Error('busy'));
  const guard = await guardOver([model], { readServed });
  await until(() => guard.quarantineSignal('gan-v1').aborted);
  expect(readServed).toHaveBeenCalledTimes(3);
});

test.each([
  [{ cpuShare: 10 }, /CPU share must be/],
  [{ cpuShare: Number.NaN }, /CPU share must be/],
  [{ auditCron: 'nightly' }, /cron expression/],
  [{ auditCron: '' }, /cron expression/],
  [{ auditCron: '0 0 31 2 *' }, /cron expression/],
  [{ auditCron: '2999-01-01T00:00:00' }, /cron expression/],
  [{ audit: { effort: 'some' } }, /effort must be/],
  [{ audit: { bytes: 0 } }, /audit size must be/],
  [{ webhook: 'hooks.invalid/secret' }, /^the webhook must be an http:\/\/ or https:\/\/ URL$/],
  [{ dataDir: '' }, /data directory must be/],
])('refuses %o at the start', async (options, message) => {
  await expect(guardOver([loadModel()], options)).rejects.toMatchObject({
    code: 'INVALID_ARGUMENT',
    message: expect.stringMatching(message),
  });
});

test('an unwritable data directory is one line', async () => {
  const dataDir = join(scratchFolder(), 'file');
  writeFileSync(dataDir, '');
  await expect(guardOver([loadModel()], { dataDir })).rejects.toThrow(
    `cannot write to the data directory "${dataDir}" (ENOTDIR); choose another with --data-dir`,
  );
  await expect(guardOver([loadModel()], { dataDir: '/proc/neurand' })).rejects.toThrow('cannot write');
});

test('the default data directory never depends on the working directory', () => {
  onTestFinished(vi.unstubAllEnvs);
  vi.stubEnv('HOME', '/home/someone').stubEnv('XDG_STATE_HOME', 'relative');
  expect(defaultDataDir()).toBe('/home/someone/.local/state/neurand');
  vi.stubEnv('XDG_STATE_HOME', '/state');
  expect(defaultDataDir()).toBe('/state/neurand');
});
