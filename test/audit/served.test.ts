// `neurand audit` beside a server: --server and --data-dir.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createClient } from '../../sdk/index.ts';
import { audit } from '../../src/audit/index.ts';
import { loadModel } from '../../src/generator/model.ts';
import { neurand, scratchFolder } from '../support/cli.ts';
import { serverForFile, TOKEN } from '../support/servers.ts';

const server = await serverForFile({ tokens: [TOKEN] });
const QUICK = ['--only', 'counts', '--size', '300KB'];
const env = { ...process.env, NEURAND_TOKEN: TOKEN };
const command = (...args) => neurand(['audit', ...QUICK, ...args], { env });

function connect(url) {
  const client = createClient({ url, token: TOKEN });
  onTestFinished(client.close);
  return client;
}

const auditServer = (url, input) => audit({ client: connect(url), bytes: 300_000, ...input }, { only: ['counts'] });

test('--server reports the served weights, and keeps the label out of all that it writes', async () => {
  const page = join(scratchFolder(), 'page.html');
  const { code, stdout, stderr } = await command(
    '--server',
    server.grpcUrl,
    '--label',
    'sesame',
    '--json',
    '--html',
    page,
  );
  expect(code).toBe(0);
  const report = JSON.parse(stdout);
  expect(report.model).toEqual(loadModel().info);
  expect(report.input).toMatchObject({ format: 'served model', samples: 300_000, bitsPerSample: 8 });
  expect(readFileSync(page, 'utf8')).toContain('<h1>gan-v1</h1>');
  expect([stdout, stderr, readFileSync(page, 'utf8'), server.log()].join()).not.toContain('sesame');
  expect(await auditServer(server.httpUrl, { label: 'sesame' })).toEqual(report);
});

test('a dead model fails, which its mixed bytes could not', async () => {
  const { code, stdout } = await command('--server', server.httpUrl, '--model', 'dead');
  expect(code).toBe(1);
  expect(stdout).toMatch(/^FAIL: not random, because every sample is 0.*Model dead, weights \w{64}, from a seeded/s);
});

test('each audit draws a fresh seed, and a label is never the seed itself', async () => {
  const heads = await Promise.all(
    [undefined, undefined, 'run-7'].map(async (label) => (await auditServer(server.httpUrl, { label })).input.head),
  );
  const someoneElses = await connect(server.httpUrl).randomBytes(8, { seed: 'run-7' });
  expect(new Set([...heads, [...someoneElses]].map(String)).size).toBe(4);
});

test.each([
  [['--model', 'absent'], 'absent'],
  [['-'], 'give one of'],
  [['--bits', '4'], 'bits'],
  [['--model', 'gan-v1', '--data-dir', 'unused'], 'cannot be used with'],
])('--server with %j exits 2, and says why', async (args, reason) => {
  const refused = { code: 2, stdout: '', stderr: expect.stringContaining(reason) };
  expect(await command('--server', server.grpcUrl, ...args)).toMatchObject(refused);
});

test('--data-dir leaves the report where the server lists it', async () => {
  const { code, stdout } = await command('--model', 'gan-v1', '--data-dir', server.dataDir, '--json');
  expect(code).toBe(0);
  const client = connect(server.httpUrl);
  const [{ id, trigger }] = await client.audits();
  expect(trigger).toBe('command');
  expect((await client.audit(id)).report).toEqual(JSON.parse(stdout));
});
