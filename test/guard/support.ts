import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { loadModel } from '../../src/generator/model.ts';
import { startGuard } from '../../src/guard/guard.ts';
import { projectRoot, scratchFolder } from '../support/cli.ts';
import { writeModel } from '../support/model-folders.ts';

export const LIGHT_AUDIT = { bytes: 2 ** 17, only: ['counts'] };
export const CALLER = { signal: new AbortController().signal, onProgress() {} };

export const until = (condition) => vi.waitUntil(condition, { timeout: 100_000, interval: 20 });

/** For scripts that run in a process of their own. */
export const builtModule = (path) => JSON.stringify(pathToFileURL(join(projectRoot, 'dist/src', path)).href);

/** The first layers of gan-v1, with weights of their own. Two layers pass the start-up checks, but are predictable. */
export const cutOfGan = (name, layers) => loadModel(writeModel(name, loadModel().weights.slice(0, 16 * layers)));

/** Serves `model`'s bytes until `fault.isOn`, and from then on `broken`'s, past the reach of any known answer. */
export function withLateFault(model, broken) {
  const fault = { isOn: false };
  const reach = 2 ** 15;
  const network = (key) => (offset, target) => {
    model.network(key)(offset, target);
    if (fault.isOn && offset === 0n) broken.network(key)(BigInt(reach), target.subarray(reach));
  };
  return { model: { ...model, network }, fault };
}

/** A guard that does nothing unless asked to, and is closed when the test ends. */
export async function guardOver(models, options = {}) {
  const events = [];
  const settings = { dataDir: scratchFolder(), cpuShare: 0, auditCron: 'off', audit: LIGHT_AUDIT, ...options };
  const guard = await startGuard({ models, onEvent: (event) => events.push(event), ...settings });
  onTestFinished(guard.close);
  return {
    ...guard,
    dataDir: settings.dataDir,
    log: () => events.map(({ message }) => message).join('\n'),
    modelHealth: (index = 0) => guard.health().models[index],
  };
}

/** Gathers the child processes that start during the test. */
export function childProcesses() {
  const children = [];
  const onChild = ({ process }) => children.push(process);
  subscribe('child_process', onChild);
  onTestFinished(() => void unsubscribe('child_process', onChild));
  return children;
}
