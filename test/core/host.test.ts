// The library is a guest: it changes nothing in its host, and copies of the host share no secret.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { projectRoot, run, scratchFolder } from '../support/cli.ts';
import { serverForFile } from '../support/servers.ts';

const { httpUrl, grpcUrl } = await serverForFile();

async function runModule(script, flags = []) {
  const { stdout, stderr, code } = await run(process.execPath, [...flags, '--input-type=module', '-e', script]);
  expect({ code, stderr: code === 0 ? '' : stderr }).toEqual({ code: 0, stderr: '' });
  return JSON.parse(stdout);
}

/** Prints what `work` changed. The tag is a hash of V8's flags. */
const changesBy = (work) => `
  import { createRequire } from 'node:module';
  const require = createRequire(process.cwd() + '/');
  const owners = { globalThis, process, env: process.env, Buffer, Math, JSON, Error, Promise, crypto: globalThis.crypto };
  for (const name of ['util', 'fs', 'os', 'crypto', 'http', 'events', 'module']) owners['node:' + name] = require('node:' + name);
  for (const type of [Object, Array, Function, String, Number, BigInt, Uint8Array]) owners[type.name] = type.prototype;
  // Node makes some of its members on first use.
  for (const owner of [owners['node:util'], owners['node:fs']]) Object.values(owner);
  for (const name of Object.getOwnPropertyNames(globalThis)) if (!/^(sys|punycode|_|wasi|local|session)/.test(name)) globalThis[name];
  const state = () => new Map([
    ['flags', require('node:v8').cachedDataVersionTag()],
    ...process.eventNames().map((name) => ['listeners of ' + String(name), process.listenerCount(name)]),
    ...Object.entries(owners).flatMap(([owner, object]) => Reflect.ownKeys(object)
      .filter((key) => key !== '_eventsCount')
      .map((key) => [owner + '.' + String(key), Object.getOwnPropertyDescriptor(object, key).value])),
  ]);
  process.stdout, process.stderr;
  const before = state();
  ${work}
  const after = state();
  console.log(JSON.stringify([...new Set([...before.keys(), ...after.keys()])]
    .filter((key) => before.has(key) !== after.has(key) || !Object.is(before.get(key), after.get(key)))));`;

test('importing, drawing, streaming and auditing change nothing in the host', async () => {
  const work = `
    const { audit, createGenerator, randomBytes } = await import('neurand');
    const { createClient } = await import('neurand/sdk');
    (await createGenerator({ seed: 1 })).normal();
    for (const url of ${JSON.stringify([httpUrl, grpcUrl])}) await createClient({ url }).randomBytes(2 ** 23);
    await audit(randomBytes(2 ** 13), { effort: 'quick' });
    await audit(randomBytes(2 ** 11), { only: ['predictors'], predictors: ['fft-fnn'], effort: 'quick' });`;
  expect(await runModule(changesBy(work), ['--expose-gc'])).toEqual([]);
});

test('that check sees a flag, a module, a variable and a listener', async () => {
  const work = `
    require('node:v8').setFlagsFromString('--expose-gc');
    require('node:util').isArray = () => true;
    process.env.PLANTED = '1';
    process.on('uncaughtException', () => {});`;
  expect((await runModule(changesBy(work))).toSorted()).toEqual([
    'env.PLANTED',
    'flags',
    'listeners of uncaughtException',
    'node:util.isArray',
  ]);
});

test('the workers of a cluster share no key with each other or their primary', async () => {
  const file = join(scratchFolder(), 'cluster.mjs');
  writeFileSync(
    file,
    `import cluster from 'node:cluster';
    import { uuid } from ${JSON.stringify(join(projectRoot, 'dist/src/index.js'))};
    console.log(uuid());
    if (cluster.isPrimary) for (const _ of [1, 2]) cluster.fork();
    else cluster.worker.disconnect();
    console.log(uuid());`,
  );
  expect(new Set((await run(process.execPath, [file])).stdout.trim().split('\n')).size).toBe(6);
});

test('a start-up snapshot holds no pool and no key', async () => {
  const folder = scratchFolder();
  // The network is a stand-in that repeats in every process, since Node has no WebAssembly while it builds a snapshot.
  const contents = `
    import { Prefetcher } from './sdk/prefetcher.ts';
    import { createSafeReader } from './src/generator/readers.ts';
    const reader = createSafeReader(() => (_offset, target) => target.fill(7));
    const prefetcher = new Prefetcher(async (target) => crypto.getRandomValues(target));
    try { reader.randomBytes(16); } catch ({ message }) { console.log(message); }
    prefetcher.fill(new Uint8Array(16), {});
    process.getBuiltinModule('node:v8').startupSnapshot.setDeserializeMainFunction(async () => {
      const fetched = Buffer.alloc(16);
      await prefetcher.fill(fetched, {});
      console.log(reader.randomBytes(16).toString('hex'), fetched.toString('hex'));
    });`;
  const outfile = join(folder, 'app.cjs');
  await build({ stdin: { contents, resolveDir: projectRoot }, bundle: true, platform: 'node', outfile });
  const node = (...args) => run(process.execPath, ['--snapshot-blob', join(folder, 'blob'), ...args]);
  expect((await node('--build-snapshot', outfile)).stdout).toMatch(/cannot be made while a snapshot is built/);
  const keys = `${(await node()).stdout}${(await node()).stdout}`.match(/[\da-f]{32}/g);
  expect(new Set(keys).size).toBe(4);
});

test('src/core needs nothing of Node', async () => {
  const files = readdirSync(join(projectRoot, 'src/core'), { recursive: true }).filter((file) => file.endsWith('.ts'));
  const contents = files.map((file) => `export * from './${file}';`).join('\n');
  const inBrowser = async (code, extra = '') => {
    const stdin = { contents: contents + extra, resolveDir: join(projectRoot, 'src/core') };
    // Any use of Node's globals by their bare names shows in the bundle.
    const define = Object.fromEntries(
      ['Buffer', 'process', 'global', 'setImmediate'].map((name) => [name, 'NODE_ONLY']),
    );
    const options = { stdin, define, bundle: true, write: false, globalName: 'core', logLevel: 'silent' };
    const [{ text }] = (await build(options)).outputFiles;
    if (text.includes('NODE_ONLY')) throw new Error('it uses a global of Node');
    return runInNewContext(`${text}; ${code}`, { crypto, TextEncoder });
  };
  const mixed = await inBrowser('const bytes = core.allocateResult(32); core.mixInPlatformRandom(bytes); bytes');
  expect(mixed.constructor.name).toBe('Uint8Array');
  expect(new Set(mixed).size).toBeGreaterThan(16);
  await expect(inBrowser('', "import 'node:crypto';")).rejects.toThrow(/node:crypto/);
  await expect(inBrowser('', 'export const planted = () => Buffer.alloc(1);')).rejects.toThrow(/global of Node/);
});
