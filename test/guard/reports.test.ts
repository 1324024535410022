import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toCheckedJson } from '../../src/files/checksum.ts';
import { loadModel } from '../../src/generator/model.ts';
import { KEPT_AUDITS, Reports, toAudit } from '../../src/guard/audits/reports.ts';
import { run, scratchFolder } from '../support/cli.ts';
import { lacksProgram } from '../support/outside.ts';
import { builtModule, cutOfGan, LIGHT_AUDIT } from './support.ts';

const FACTS = {
  model: loadModel().info,
  trigger: 'nightly',
  startedAt: '2030-01-01T00:00:00.000Z',
  report: { verdict: 'pass', summary: 'PASS', checks: [] },
};

function openReports(folder = scratchFolder()) {
  const warnings = [];
  return { folder, warnings, reports: new Reports(folder, ({ message }) => warnings.push(message)) };
}

test.each([
  [(audit) => toCheckedJson(audit).slice(0, -20), 'its file is damaged'],
  [() => 'null', 'its file is damaged'],
  [(audit) => toCheckedJson(audit).replace('"pass"', '"fail"'), 'its file is damaged'],
  [(audit) => toCheckedJson(audit).replace('"checks"', '"chicks"'), 'its file is damaged'],
  [(audit) => toCheckedJson({ ...audit, formatVersion: 2 }), 'format version 2, and this release reads 1'],
])('an unreadable report says why, once, and hides no other (%#)', async (spoil, reason) => {
  const { folder, reports, warnings } = openReports();
  const [good, bad] = [toAudit(FACTS), toAudit(FACTS)];
  reports.add(good);
  writeFileSync(join(folder, `${bad.id}.json`), spoil(bad));
  const { formatVersion, report, ...summary } = good;
  expect([await reports.list(), await reports.list()]).toEqual([[summary], [summary]]);
  expect(warnings).toEqual([expect.stringContaining(reason)]);
  await expect(reports.get(bad.id)).rejects.toMatchObject({
    code: 'NOT_FOUND',
    message: expect.stringContaining(reason),
  });
  expect(await reports.get(good.id)).toEqual(good);
});

test('no id reaches a file outside the folder', async () => {
  const parent = scratchFolder();
  const audit = toAudit(FACTS);
  writeFileSync(join(parent, `${audit.id}.json`), toCheckedJson(audit));
  const { reports } = openReports(join(parent, 'audits'));
  const piece = fc.oneof(fc.constantFrom('../', '..\\', `${parent}/`, audit.id, '\0', '\n', '%2e'), fc.string());
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 4 }), async (pieces) => {
      await expect(reports.get(pieces.join(''))).rejects.toMatchObject({ code: 'NOT_FOUND' });
    }),
    { examples: [[['../', audit.id]]] },
  );
});

test('retention counts each trigger apart, and leaves strangers and the future alone', async () => {
  const { folder, reports } = openReports();
  const fileOf = (trigger, time) => `20200101T${String(time).padStart(9, '0')}Z-${trigger}-00000000.json`;
  const selfTests = Array.from({ length: KEPT_AUDITS + 2 }, (_, index) => fileOf('self-test', index + 1));
  const others = [fileOf('nightly', 0), 'notes.json', fileOf('self-test', 0).replace('2020', '2999')];
  for (const file of [...selfTests, ...others]) writeFileSync(join(folder, file), '');
  await reports.prune();
  expect(readdirSync(folder).sort()).toEqual([...selfTests.slice(2), ...others].sort());
});

test('kill -9 at any moment loses no finished report, and leaves no half of one', async () => {
  const { folder, reports, warnings } = openReports();
  const script = `import { Reports, toAudit } from ${builtModule('guard/audits/reports.js')};
    const [reports, facts] = [new Reports(process.argv[1]), ${JSON.stringify(FACTS)}];
    // Large enough to take several writes.
    facts.report.padding = 'x'.repeat(2 ** 21);
    for (let count = 0; count < 20; count++) {
      const audit = toAudit(facts);
      reports.add(audit);
      console.log(audit.id);
    }`;
  const finished = [];
  for (const delayMs of fc.sample(fc.noBias(fc.nat(25)), 10)) {
    const writer = spawn(process.execPath, ['--input-type=module', '-e', script, folder]);
    const lines = createInterface({ input: writer.stdout }).on('line', (id) => finished.push(id));
    const closed = once(lines, 'close');
    await once(lines, 'line');
    await sleep(delayMs);
    writer.kill('SIGKILL');
    await closed;
  }
  const ids = (await reports.list()).map(({ id }) => id);
  expect(ids).toEqual(expect.arrayContaining(finished));
  expect(warnings).toEqual([]);
  await reports.prune();
  expect(readdirSync(folder).sort()).toEqual(ids.map((id) => `${id}.json`).sort());
});

// A limit on file size cuts a write short as a full disk does, and needs no privilege.
test.skipIf(lacksProgram('prlimit'))('a full disk loses no report and no quarantine', async () => {
  const dataDir = scratchFolder();
  const script = `import { execFileSync } from 'node:child_process';
    import { readdirSync } from 'node:fs';
    import { setTimeout as sleep } from 'node:timers/promises';
    import { loadModel } from ${builtModule('generator/model.js')};
    import { startGuard } from ${builtModule('guard/guard.js')};
    const [dataDir, modelFolder] = process.argv.slice(1);
    const start = (model) =>
      startGuard({ models: [model], dataDir, cpuShare: 0, auditCron: 'off', audit: ${JSON.stringify(LIGHT_AUDIT)}, onEvent() {} });
    const until = async (condition) => { while (!condition()) await sleep(20); };
    const limitFiles = (bytes) => execFileSync('prlimit', ['--pid=' + process.pid, '--fsize=' + bytes + ':']);
    const files = () => readdirSync(dataDir + '/audits').length;
    const selfTest = () => guard.selfTest('mine', { signal: new AbortController().signal, onProgress() {} });
    const model = loadModel(modelFolder);
    const guard = await start(model);
    await selfTest();
    limitFiles(64);
    await selfTest();
    model.weights[0] ^= 1;
    await until(() => readdirSync(dataDir + '/quarantine').some((file) => file.endsWith('.json')));
    const restarted = await start(loadModel(modelFolder));
    const whileFull = {
      reason: guard.health().guard.reason,
      listed: (await guard.audits()).length,
      stored: (await restarted.audits()).length,
      files: files(),
      afterRestart: restarted.health().status,
    };
    limitFiles(2 ** 30);
    await until(() => guard.health().guard.state !== 'unhealthy');
    await Promise.all([guard.close(), restarted.close()]);
    console.log(JSON.stringify({ whileFull, stored: (await restarted.audits()).length, files: files() }));`;
  const node = ['--input-type=module', '-e', script, dataDir, cutOfGan('mine', 5).folder];
  const { stdout, stderr } = await run(process.execPath, node, { timeout: 100_000 });
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toEqual({
    whileFull: {
      reason: expect.stringContaining('(EFBIG)'),
      listed: 2,
      stored: 1,
      files: 1,
      afterRestart: 'unavailable',
    },
    stored: 2,
    files: 2,
  });
});
