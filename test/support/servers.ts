import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, onTestFinished, vi } from 'vitest';
import { loadModel } from '../../src/generator/model.ts';
import { foldersOf } from '../../src/guard/data-dir.ts';
import { startGuard } from '../../src/guard/guard.ts';
import type { Guard } from '../../src/guard/interface.ts';
import { writeQuarantine } from '../../src/guard/quarantine/files.ts';
import { startServer } from '../../src/server/start-server.ts';
import { cliPath } from './cli.ts';
import { constantModel } from './model-folders.ts';

export const TOKEN = 'test-token-0123456789abcdef';
const NEVER = new AbortController().signal;

const newDataDir = () => mkdtempSync(join(tmpdir(), 'neurand-data-'));
const remove = (folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

/** The real guard, kept away from stand-ins such as `constantModel`, which it would quarantine at once. */
async function guardRealModels(options) {
  const models = options.models.filter(({ manifest, isStandIn }) => manifest && !isStandIn);
  const guard = await startGuard({ ...options, models });
  const isReal = (name) => models.some(({ info }) => info.name === name);
  return { ...guard, quarantineSignal: (name) => (isReal(name) ? guard.quarantineSignal(name) : NEVER) };
}

/**
 * A server in this process, with a scratch data directory, no adversary, no nightly audit and a short self-test.
 * `log()` is all that it has logged, and `quarantine(name)` resolves once it has quarantined that model.
 */
export async function listen(models, options = {}) {
  const scratch = newDataDir();
  const { dataDir = scratch } = options;
  let logged = '';
  let guard: Guard;
  const server = await startServer({
    httpPort: 0,
    grpcPort: 0,
    models,
    dataDir,
    guardCpu: 0,
    auditCron: 'off',
    audit: { bytes: 2 ** 17, only: ['counts'] },
    logDestination: { write: (line) => (logged += line) },
    startGuard: async (guardOptions) => (guard = await guardRealModels(guardOptions)),
    ...options,
  }).catch((error) => {
    remove(scratch);
    throw error;
  });
  return {
    ...server,
    dataDir,
    log: () => logged,
    close: () => server.close().then(() => remove(scratch)),
    async quarantine(name) {
      const { info } = models.find((model) => model.info.name === name);
      const record = { model: info, since: new Date().toISOString(), reason: 'a test said so' };
      await writeQuarantine(foldersOf(dataDir).quarantine, record);
      await vi.waitUntil(() => guard.quarantineSignal(name).aborted, 30_000);
    },
  };
}

/** One server for a test file, with gan-v1, `dead` (all zeros) and `metered`, whose output `meter` counts. */
export async function serverForFile(options = {}) {
  const meter = {
    bytes: 0,
    /** The count once it has stopped growing. */
    async settled() {
      for (let polls = 0; polls < 50; polls++) {
        const before = meter.bytes;
        await sleep(300);
        if (meter.bytes === before) return before;
      }
      throw new Error('the server never stopped generating');
    },
  };
  const network = () => (_offset, target) => {
    meter.bytes += target.length;
  };
  const server = await listen([loadModel(), constantModel('dead'), { ...constantModel('metered'), network }], options);
  afterAll(server.close);
  return { ...server, meter };
}

/** The environment of a `neurand serve` that touches nothing of the user's, and spends nothing on its guard. */
export function serveEnvironment(env = {}) {
  const dataDir = newDataDir();
  onTestFinished(() => remove(dataDir));
  const quiet = { NEURAND_DATA_DIR: dataDir, NEURAND_GUARD_CPU: '0', NEURAND_AUDIT_CRON: 'off' };
  return { ...process.env, NEURAND_HTTP_PORT: '0', NEURAND_GRPC_PORT: '0', ...quiet, ...env };
}

/** `neurand serve` in a process that ends with the test. `log()` is its standard error so far. */
export async function serveProcess(args = [], env = {}) {
  const child = spawn(process.execPath, [cliPath, 'serve', ...args], {
    env: serveEnvironment(env),
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let logged = '';
  child.stderr.on('data', (piece) => (logged += piece));
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
  });
  const [banner] = await Promise.race([once(child.stdout, 'data'), once(child, 'close')]);
  const [, httpUrl, grpcUrl] = /(https?:\S+) and (grpcs?:\S+)/.exec(banner) ?? [];
  if (!httpUrl) throw new Error(`neurand serve did not start: ${logged}`);
  return { httpUrl, grpcUrl, child, log: () => logged };
}
