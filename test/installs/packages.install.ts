import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { background, until } from '../support/background.ts';
import { run, scratchFolder } from '../support/cli.ts';
import { lacks } from '../support/outside.ts';
import {
  compile,
  copyCheckout,
  devTool,
  IN_BROWSER,
  IN_NODE,
  install,
  pack,
  succeed,
  userEnvironment,
} from './support.ts';

const SEED_42 = '6f5152f6c529b958';
const STALE = ['dist/src/moved-away.js', 'dist/sdk/moved-away.js', 'dist/kernels/moved-away.wasm'];
const node24 = process.env.NEURAND_TEST_NODE_24;

const checkout = await copyCheckout();
const packed = {};
const projects = {};

beforeAll(async () => {
  for (const file of STALE) writeFileSync(join(checkout, file), '');
  packed.neurand = await pack(checkout);
  packed.sdk = await pack(join(checkout, 'sdk'));
  packed.draws = await pack(join(checkout, 'draws'));
  projects.neurand = await install('from-tarball', packed.neurand.tarball);
  projects.sdk = await install('sdk-alone', packed.sdk.tarball);
});

async function serve(cwd, env = userEnvironment()) {
  const args = [
    'serve',
    '--http-port',
    0,
    '--grpc-port',
    0,
    '--data-dir',
    scratchFolder(),
    '--audit-cron',
    'off',
    '--guard-cpu',
    1,
  ];
  const server = background('node_modules/.bin/neurand', args, { cwd, env });
  await server.prints('Serving ');
  const [, httpUrl, grpcUrl] = /^Serving .* at (\S+) and (\S+)/m.exec(server.log());
  return { ...server, httpUrl, grpcUrl };
}

/** Returns what must not depend on the way it was installed, or on the version of Node. */
async function serveAuditAndTrain(cwd, env = userEnvironment()) {
  const neurand = (command) => succeed('node_modules/.bin/neurand', command.split(' '), { cwd, env });
  const server = await serve(cwd, env);
  for (const url of [server.httpUrl, server.grpcUrl]) {
    expect(await neurand(`bytes 8 --seed 42 --format hex --server ${url}`)).toBe(`${SEED_42}\n`);
  }
  for (const path of ['/', '/readyz', '/openapi.json']) expect((await fetch(server.httpUrl + path)).status).toBe(200);
  await until(async () => (await (await fetch(`${server.httpUrl}/v1/health`)).json()).guard.canaryCaughtAt);
  server.kill('SIGTERM');
  expect(await server.exit).toBe(0);

  const out = scratchFolder();
  const report = JSON.parse(
    await neurand(`audit --model gan-v1 --size 130KB --effort quick --json --html ${out}/a.html`),
  );
  expect(readFileSync(`${out}/a.html`, 'utf8')).toContain('<svg');
  await neurand(`train gan --steps 2 --out ${out}/trained`);
  return { report, trained: await neurand(`bytes 8 --seed 42 --format hex --model ${out}/trained`) };
}

const results = {};

test('the packages hold what is built from the sources, and nothing else', () => {
  expect(packed.neurand.files.filter((file) => !/^(dist\/(src|sdk|kernels)|models|proto)\//.test(file)).sort()).toEqual(
    ['LICENSE', 'README.md', 'package.json'],
  );
  expect(packed.neurand.files.filter((file) => STALE.includes(file))).toEqual([]);
  expect(packed.sdk.files.toSorted()).toEqual(
    packed.neurand.files.filter((file) => /^(dist\/(sdk|src\/core|src\/wire)\/|[^/]+$)/.test(file)).sort(),
  );
  expect(existsSync(join(checkout, 'sdk/dist'))).toBe(false);
});

test.each(['neurand', 'sdk', 'draws'])('publint and attw find nothing in %s', async (name) => {
  expect(await devTool('publint', ['run', packed[name].tarball, '--strict'])).toContain('All good');
  await devTool('attw', [packed[name].tarball, '--profile', 'esm-only']);
});

test('neurand from its tarball serves, audits and trains', async () => {
  results.tarball = await serveAuditAndTrain(projects.neurand);
  expect(results.tarball).toMatchObject({
    report: { verdict: 'pass' },
    trained: expect.stringMatching(/^[\da-f]{16}\n$/),
  });
});

test.skipIf(lacks('Node 24 (NEURAND_TEST_NODE_24)', node24))('it gives the same results on Node 24', async () => {
  const env = userEnvironment(node24);
  expect(await succeed('node', ['--version'], { env })).toMatch(/^v24\./);
  expect(await serveAuditAndTrain(projects.neurand, env)).toEqual(results.tarball);
});

test('it gives the same results from a git URL', async () => {
  const project = await install('from-git', `git+${pathToFileURL(checkout)}`);
  expect(await serveAuditAndTrain(project)).toEqual(results.tarball);
});

test('the queue names the packages that it lacks', async () => {
  for (const command of ['worker', 'audit --model gan-v1']) {
    const args = [...command.split(' '), '--queue', 'redis://127.0.0.1:1'];
    expect(await run('node_modules/.bin/neurand', args, { cwd: projects.neurand })).toMatchObject({
      code: 2,
      stderr: 'neurand: the audit queue needs: npm install bullmq ioredis\n',
    });
  }
});

test('strict TypeScript programs compile against each package, and run', async () => {
  await compile(projects.neurand, 'neurand', IN_NODE);
  await compile(projects.sdk, 'sdk', IN_NODE);
  await compile(projects.sdk, 'browser', IN_BROWSER);
  const { httpUrl, grpcUrl } = await serve(projects.neurand);
  expect(await succeed('node', ['neurand.js', grpcUrl], { cwd: projects.neurand })).toBe(`32 pass ${SEED_42} true\n`);
  for (const url of [httpUrl, grpcUrl]) {
    expect(await succeed('node', ['sdk.js', url], { cwd: projects.sdk })).toBe(`${SEED_42} true\n`);
  }
});

test('the SDK brings no TensorFlow.js and no server', () => {
  const installed = readdirSync(join(projects.sdk, 'node_modules'));
  expect(installed).toContain('@grpc');
  expect(installed.filter((name) => /tensorflow|hono|^neurand$/.test(name))).toEqual([]);
});

test('neurand-draws is small, compiles for Node and for a browser, and runs', async () => {
  const cwd = await install('draws-alone', packed.draws.tarball);
  expect(Number.parseInt(await succeed('du', ['-sk', 'node_modules'], { cwd }), 10)).toBeLessThan(2000);
  for (const platform of [IN_BROWSER, IN_NODE]) await compile(cwd, 'draws', platform);
  expect(await succeed('node', ['draws.js'], { cwd })).toBe('32 111 true\n');
});
