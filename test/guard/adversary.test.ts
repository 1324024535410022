import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadModel } from '../../src/generator/model.ts';
import { createSeededReader } from '../../src/generator/readers.ts';
import { scratchFolder } from '../support/cli.ts';
import { builtModule, childProcesses, cutOfGan, guardOver, until, withLateFault } from './support.ts';

test('a healthy model gets its margin; then it sticks, which no comparison with the commonest value would show', async () => {
  const { model, fault } = withLateFault(loadModel(), { network: () => (_offset, target) => target.fill(0) });
  const guard = await guardOver([model], { cpuShare: 1 });
  await until(() => guard.modelHealth().margin?.deepestBroken >= 2);
  expect(guard.health()).toMatchObject({ status: 'healthy', guard: { state: 'watching', restarts: 0 } });
  expect(guard.modelHealth()).toMatchObject({ margin: { layers: 6 } });
  expect(guard.modelHealth().samplesAttacked).toBeGreaterThanOrEqual(2 ** 17);
  expect(guard.modelHealth().scoreBits).toBeLessThan(40);

  fault.isOn = true;
  await until(() => guard.quarantineSignal('gan-v1').aborted);
  expect(guard.log()).toMatch(/raised the alarm on gan-v1.*\n.*quarantined because .* broke it, and again on fresh/);
  expect(guard.modelHealth().margin.deepestBroken).toBe(6);
  expect(guard.health().guard.restarts).toBe(0);
});

test('a model of three layers, which looks sound in any short stretch, is quarantined', async () => {
  const guard = await guardOver([cutOfGan('three', 3)], { cpuShare: 1 });
  await until(() => guard.quarantineSignal('three').aborted);
  expect(guard.modelHealth().quarantine.reason).toContain('broke it, and again on fresh data');
});

test("a slow model is attacked in the worker, never on the server's thread", async () => {
  const weak = cutOfGan('slow', 2);
  const network = vi.fn(weak.network);
  const slow = { ...weak, network, architecture: { ...weak.architecture, isSlow: true } };
  const readServed = async (_name, start, count) => createSeededReader(weak.network, start).randomBytes(count);
  const guard = await guardOver([slow], { cpuShare: 1, readServed });
  network.mockClear();
  await until(() => guard.quarantineSignal('slow').aborted);
  expect(guard.modelHealth().quarantine.reason).toContain('broke it');
  expect(network).not.toHaveBeenCalled();
});

async function expectRestart(guard, reason) {
  await until(() => guard.health().guard.state === 'unhealthy');
  expect(guard.health()).toMatchObject({
    status: 'degraded',
    guard: { restarts: 1, reason: expect.stringContaining(reason) },
  });
}

test('a worker that dies is replaced', async () => {
  const children = childProcesses();
  const guard = await guardOver([loadModel()], { cpuShare: 1 });
  await until(() => guard.health().guard.canaryCaughtAt);
  children[0].kill('SIGKILL');
  await expectRestart(guard, 'died of SIGKILL');
  await until(() => guard.health().status === 'healthy');
  await guard.close();
  expect(children.map(({ signalCode }) => signalCode)).toEqual(['SIGKILL', 'SIGKILL']);
});

test('a worker that hangs is replaced, by one that gets more time in case the machine is only busy', async () => {
  const children = childProcesses();
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  const guard = await guardOver([loadModel()], { cpuShare: 1 });
  await until(() => children.length > 0);
  children[0].kill('SIGSTOP');
  const [expire] = await until(() => timers.mock.calls.findLast(([, milliseconds]) => milliseconds === 30_000));
  expire();
  await expectRestart(guard, 'hung for 30 s');
  await until(() => guard.health().status === 'healthy');
  expect(children[0].signalCode).toBe('SIGKILL');
  expect(timers).toHaveBeenCalledWith(expect.any(Function), 60_000);
});

test('a worker that has gone blind is replaced', async () => {
  const blindfold = join(scratchFolder(), 'blindfold.mjs');
  writeFileSync(
    blindfold,
    `import { findPredictor } from ${builtModule('predictors/registry.js')};
     const entry = findPredictor('correlation');
     const { create } = entry;
     entry.create = async (settings) => ({ ...(await create(settings)), async learn() {} });`,
  );
  onTestFinished(vi.unstubAllEnvs);
  vi.stubEnv('NODE_OPTIONS', `--import ${blindfold}`);
  const guard = await guardOver([loadModel()], { cpuShare: 1 });
  await expectRestart(guard, 'the correlation predictor missed the canary');
  vi.unstubAllEnvs();
  await until(() => guard.health().status === 'healthy');
});
