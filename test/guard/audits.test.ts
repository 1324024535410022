import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { audit } from '../../src/audit/index.ts';
import { loadModel } from '../../src/generator/model.ts';
import { LEASE_MS, tryLock } from '../../src/guard/audits/lock.ts';
import { lowerPriority } from '../../src/guard/audits/priority.ts';
import { auditAndConfirm } from '../../src/guard/audits/procedure.ts';
import { Reports } from '../../src/guard/audits/reports.ts';
import { prepareDataDir } from '../../src/guard/data-dir.ts';
import { recordAudit } from '../../src/guard/record-audit.ts';
import { PREDICTORS } from '../../src/predictors/registry.ts';
import { scratchFolder } from '../support/cli.ts';
import { builtModule, CALLER, childProcesses, cutOfGan, guardOver, LIGHT_AUDIT, until } from './support.ts';

// At their real priority, audits would wait for every other test.
vi.mock('../../src/guard/audits/priority.ts');

/** Half a year from now, so that it cannot fire during a test. */
const YEARLY = `0 0 1 ${((new Date().getMonth() + 6) % 12) + 1} *`;
/** Quick, and fails two layers of gan-v1. */
const TELLING_AUDIT = { bytes: 2 ** 18, only: ['counts', 'predictors'], predictors: ['correlation'], effort: 'quick' };

const triggersOf = async (guard) => (await guard.audits()).map(({ trigger, verdict }) => `${trigger} ${verdict}`);

async function dataDirLastAudited(model, time) {
  const dataDir = scratchFolder();
  const folders = await prepareDataDir(dataDir);
  const marker = join(folders.nightly, model.info.weightsSha256);
  writeFileSync(marker, time);
  return { dataDir, folders, isCovered: () => readFileSync(marker, 'utf8') !== time };
}

test('audits run on schedule, each on fresh data, in a process of low priority', async () => {
  const children = childProcesses();
  const guard = await guardOver([loadModel()], { auditCron: '* * * * * *' });
  await until(async () => (await guard.audits()).length >= 2);
  expect(lowerPriority).toHaveBeenCalledWith(children[0].pid, 'nightly');
  const [later, earlier] = await Promise.all((await guard.audits()).map(({ id }) => guard.audit(id)));
  expect(later).toMatchObject({ formatVersion: 1, trigger: 'nightly', model: loadModel().info });
  expect(later.startedAt >= earlier.finishedAt).toBe(true);
  expect(later.report.input.head).not.toEqual(earlier.report.input.head);
});

test('a first start has missed nothing', async () => {
  const guard = await guardOver([loadModel()], { auditCron: YEARLY });
  expect(Date.parse(guard.health().guard.nextAuditAt)).toBeGreaterThan(Date.now());
  // The nightly run would have asked for the lock long before this one is done with it.
  await guard.selfTest('gan-v1', CALLER);
  await guard.close();
  expect(guard.log()).not.toContain('nightly');
});

test('missed runs are made up once, among servers that share a directory', async () => {
  const { dataDir, folders, isCovered } = await dataDirLastAudited(loadModel(), '2001-01-01T00:00:00Z');
  const guards = await Promise.all([1, 2].map(() => guardOver([loadModel()], { dataDir, auditCron: YEARLY })));
  await until(isCovered);
  const third = await guardOver([loadModel()], { dataDir, auditCron: YEARLY });
  await until(() => third.selfTest('gan-v1', CALLER).catch(() => false));
  await Promise.all([...guards, third].map((guard) => guard.close()));
  expect([...guards, third].flatMap((guard) => guard.log().match(/\(nightly\)/g) ?? [])).toHaveLength(1);
  expect(readdirSync(folders.locks)).toEqual([]);
});

test.each(['damaged', '2999-01-01T00:00:00Z'])('a last run of %j is owed, and still is if it dies', async (time) => {
  const children = childProcesses();
  const { dataDir, isCovered } = await dataDirLastAudited(loadModel(), time);
  const guard = await guardOver([loadModel()], { dataDir, auditCron: YEARLY, audit: {} });
  await until(() => children[0]?.kill('SIGKILL'));
  await until(() => guard.health().guard.state === 'unhealthy');
  expect(guard.health().guard.reason).toBe('the nightly audit of gan-v1 did not finish: the worker died of SIGKILL');
  expect(isCovered()).toBe(false);
});

test('a self-test excludes others, shows progress, and ends its process when it is cancelled', async () => {
  const children = childProcesses();
  const guard = await guardOver([loadModel()], { audit: { bytes: 2 ** 40, only: ['counts'] } });
  const [controller, shares] = [new AbortController(), []];
  const first = guard.selfTest('gan-v1', { signal: controller.signal, onProgress: (share) => shares.push(share) });
  await expect(guard.selfTest('gan-v1', CALLER)).rejects.toMatchObject({ code: 'RESOURCE_EXHAUSTED' });
  await expect(guard.selfTest('other', CALLER)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  expect(shares).toEqual([0]);
  controller.abort();
  await expect(first).rejects.toMatchObject({ code: 'CANCELLED' });
  expect(children[0].signalCode).toBe('SIGKILL');

  const second = expect(guard.selfTest('gan-v1', CALLER)).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  await guard.close();
  await second;
  expect(await guard.audits()).toEqual([]);
});

test('a failed audit of the weights in memory is confirmed, even if the caller has gone, and quarantines', async () => {
  const model = cutOfGan('weak', 2);
  const guard = await guardOver([model], { audit: TELLING_AUDIT });
  rmSync(model.folder, { recursive: true });
  const controller = new AbortController();
  const failed = guard.selfTest('weak', { ...CALLER, signal: controller.signal });
  await until(() => guard.log().includes('(confirmation)'));
  controller.abort();
  const { id } = await failed;
  expect(await triggersOf(guard)).toEqual(['confirmation fail', 'self-test fail']);
  expect(guard.modelHealth().quarantine.reason).toContain(`it failed audit ${id}`);
});

test.each([
  [1, 'unavailable'],
  [3, 'healthy'],
])(
  'a confirmation that dies %i times is tried three times at most, and a death is no failure',
  async (deaths, status) => {
    const children = childProcesses();
    onTestFinished(() => void lowerPriority.mockReset());
    lowerPriority.mockImplementation((_pid, trigger) => {
      if (trigger === 'confirmation' && children.length <= 1 + deaths) children.at(-1).kill('SIGKILL');
    });
    const guard = await guardOver([cutOfGan('weak', 2)], { audit: TELLING_AUDIT });
    await guard.selfTest('weak', CALLER).catch(() => {});
    expect(guard.log()).toContain('is run again: the worker died of SIGKILL');
    expect(children).toHaveLength(1 + Math.min(deaths + 1, 3));
    expect(guard.health().status).toBe(status);
  },
);

test("a server obeys an outside scheduler's audit, which waits for its turn", async () => {
  const model = cutOfGan('weak', 2);
  const guard = await guardOver([model]);
  const lock = tryLock(join(guard.dataDir, 'locks'));
  const messages = [];
  const onEvent = ({ message }) => messages.push(message);
  const recorded = recordAudit(model, { dataDir: guard.dataDir, onEvent, ...TELLING_AUDIT });
  await until(() => messages.length > 0);
  expect(messages).toEqual(['waiting for another audit to finish']);
  lock.release();
  expect(await recorded).toMatchObject({ isSaved: true, audit: { verdict: 'fail' } });
  await until(() => guard.quarantineSignal('weak').aborted);
  expect(await triggersOf(guard)).toEqual(['confirmation fail', 'command fail']);
});

test("an outside scheduler hears that a directory is no server's", async () => {
  const messages = [];
  await recordAudit(loadModel(), {
    dataDir: scratchFolder(),
    onEvent: ({ message }) => messages.push(message),
    ...LIGHT_AUDIT,
  });
  expect(messages[0]).toContain('a new data directory, which no server has used');
});

test.each([
  [false, 2 ** 32],
  [true, 12_500_000],
])('a failure that fresh data does not confirm quarantines nothing (slow: %s)', async (isSlow, bytes) => {
  const model = { ...loadModel(), architecture: { isSlow } };
  const [plans, quarantined] = [[], []];
  const inputs = [new Uint8Array(4096).map((_, index) => index % 3), { source: 'csprng', bytes: 4096 }];
  const run = (plan) => audit(inputs[plans.push(plan) - 1], { only: ['counts'], ...(plans[1] ? {} : { bits: 8 }) });
  const reports = new Reports(scratchFolder(), () => {});
  await auditAndConfirm(model, 'nightly', {}, { reports, onEvent() {}, run, quarantine: () => quarantined.push(1) });
  expect(plans[0]).toMatchObject({ bytes, effort: 'full', everySequence: false, label: expect.any(String) });
  expect(plans[0].only).toBeUndefined();
  expect(plans[1]).toMatchObject({ bytes, only: ['counts'], label: expect.not.stringContaining(plans[0].label) });
  expect(quarantined).toEqual([]);
});

test('over three nights every predictor has run, and the default ones each night', async () => {
  const chosen = [];
  onTestFinished(() => void vi.useRealTimers());
  for (const day of [1, 2, 3]) {
    vi.useFakeTimers({ toFake: ['Date'], now: new Date(2030, 0, day) });
    const run = async ({ predictors }) => Promise.reject(chosen.push(...predictors));
    await auditAndConfirm(loadModel(), 'nightly', {}, { onEvent() {}, run }).catch(() => {});
  }
  for (const { name, runsFrom } of PREDICTORS) {
    expect(chosen.filter((other) => other === name)).toHaveLength(runsFrom === 'full' ? 1 : 3);
  }
});

test('the distinguisher fails four layers, whose short stream passes, and passes all six', async () => {
  const light = { bytes: 2 ** 16, effort: 'quick', only: ['predictors'], predictors: ['correlation'], onEvent() {} };
  const outcomesOf = ({ checks }) => checks.map(({ name, outcome }) => `${name}: ${outcome}`);
  const dataDir = scratchFolder();
  const weak = await recordAudit(cutOfGan('four', 4), { dataDir, ...light });
  expect(outcomesOf(weak.audit.report)).toEqual(['Predictor: correlation: pass', 'Neural distinguisher: fail']);
  expect(readdirSync(join(dataDir, 'quarantine'))).toHaveLength(1);
  const sound = await recordAudit(loadModel('gan-v1'), { dataDir, ...light });
  expect(outcomesOf(sound.audit.report)).toContain('Neural distinguisher: pass');
});

test('a lock left by kill -9 lapses', async () => {
  const folder = scratchFolder();
  const script = `import { tryLock } from ${builtModule('guard/audits/lock.js')};
    console.log(Boolean(tryLock(process.argv[1])));
    process.stdin.resume();`;
  const holder = spawn(process.execPath, ['--input-type=module', '-e', script, folder]);
  await once(holder.stdout, 'data');
  holder.kill('SIGKILL');
  await once(holder, 'exit');
  expect(tryLock(folder)).toBeUndefined();
  const lapsed = new Date(Date.now() - LEASE_MS - 1000);
  utimesSync(join(folder, readdirSync(folder)[0]), lapsed, lapsed);
  tryLock(folder).release();
  expect(readdirSync(folder)).toEqual([]);
});

test('a holder keeps renewing its lock, and learns if it was taken away', async () => {
  const folders = [scratchFolder(), scratchFolder()];
  const locks = folders.map(tryLock);
  onTestFinished(() => locks.forEach((lock) => void lock.release()));
  const [kept, taken] = folders.map((folder) => join(folder, readdirSync(folder)[0]));
  const lockedAt = statSync(kept).mtimeMs;
  rmSync(taken, { recursive: true });
  await until(() => locks[1].lost.aborted && statSync(kept).mtimeMs > lockedAt);
  expect(tryLock(folders[0])).toBeUndefined();
  expect(locks[0].lost.aborted).toBe(false);
});
