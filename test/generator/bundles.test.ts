// The generator works wherever its users take it, and one seed gives the same values there.
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { describe, expect, test } from 'vitest';
import * as forBundlers from '../../src/generator/bundled.ts';
import { embeddedModelNames } from '../../src/generator/embedded-models.ts';
import * as neurand from '../../src/index.ts';
import { CALLS } from '../core/calls.ts';
import { listenOnLoopback } from '../sdk/fake-servers.ts';
import { browserForFile, lacksBrowser } from '../support/browser.ts';
import { projectRoot, run, scratchFolder } from '../support/cli.ts';
import { lacksProgram } from '../support/outside.ts';
import { serverForFile } from '../support/servers.ts';

async function survey({ createGenerator, randomBytes }, models, calls) {
  const results = [randomBytes(32).length];
  for (const model of models) {
    const rng = await createGenerator({
      state: (await createGenerator({ seed: 'anywhere', model })).spawn('x').save(),
    });
    for (const [name, parameters] of calls) {
      results.push(rng[name](...parameters), ...rng.bulk[name](new Float64Array(300), ...parameters));
    }
    results.push(rng.uuid(), rng.shuffle([1, 2, 3, 4, 5]), rng.choice([1, 2, 3], { weights: [3, 2, 1] }));
  }
  return JSON.stringify(results);
}

const expected = await survey(neurand, embeddedModelNames(), CALLS);
const APP = `import { createGenerator, randomBytes } from 'neurand';
  (${survey})({ createGenerator, randomBytes }, ${JSON.stringify(embeddedModelNames())}, ${JSON.stringify(CALLS)})
    .then((results) => console.log(globalThis.results = results));`;

function linkPackage(folder) {
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(projectRoot, join(folder, 'node_modules/neurand'));
}

/** The folder that `bundle(root, outDir)` writes, far from any `node_modules`. */
async function bundled(bundle) {
  const [root, outDir] = [scratchFolder(), scratchFolder()];
  linkPackage(root);
  writeFileSync(join(root, 'app.js'), APP);
  for (const folder of [root, outDir])
    writeFileSync(join(folder, 'index.html'), '<script type="module" src="/app.js"></script>');
  await bundle(root, outDir);
  const scripts = readdirSync(outDir, { recursive: true }).filter((file) => /\.[cm]?js$/.test(file));
  expect(gzipSync(Buffer.concat(scripts.map((file) => readFileSync(join(outDir, file))))).length).toBeLessThan(50_000);
  return outDir;
}

const byEsbuild = (file, options) => (root, outDir) =>
  esbuild.build({
    entryPoints: [join(root, 'app.js')],
    bundle: true,
    outfile: join(outDir, file),
    logLevel: 'error',
    ...options,
  });
const byVite = (build, rest) => (root, outDir) =>
  vite.build({ root, configFile: false, logLevel: 'error', build: { outDir, emptyOutDir: true, ...build }, ...rest });
const byViteForNode = (format, entryFileNames) =>
  byVite({ ssr: 'app.js', rolldownOptions: { output: { format, entryFileNames } } }, { ssr: { noExternal: true } });

test.each([
  ['esbuild', 'app.mjs', byEsbuild('app.mjs', { platform: 'node', format: 'esm' })],
  ['esbuild', 'app.cjs', byEsbuild('app.cjs', { platform: 'node' })],
  ['Vite', 'app.mjs', byViteForNode('es', 'app.mjs')],
  ['Vite', 'app.cjs', byViteForNode('cjs', 'app.cjs')],
])("%s's %s runs in Node", async (_bundler, file, bundle) => {
  const cwd = await bundled(bundle);
  const { stdout, stderr } = await run(process.execPath, [file], { cwd });
  expect({ stderr, isSame: stdout === `${expected}\n` }).toEqual({ stderr: '', isSame: true });
});

test('a bundle for Node has every export, and takes what it lacks from an installed neurand', async () => {
  expect(Object.keys(forBundlers).toSorted()).toEqual(Object.keys(neurand).toSorted());
  const contents = `import { audit, createGenerator } from 'neurand';
    const outcome = (call) => call.then(() => 'works', ({ message }) => message);
    console.log(await outcome(audit(new Uint8Array(999), { only: ['counts'] })));
    console.log(await outcome(createGenerator({ seed: 1, model: 'ppo-v1' })));`;
  const cwd = scratchFolder();
  const stdin = { contents, resolveDir: projectRoot };
  await esbuild.build({ stdin, bundle: true, platform: 'node', format: 'esm', outfile: join(cwd, 'app.mjs') });
  const output = async () => (await run(process.execPath, ['app.mjs'], { cwd })).stdout;
  expect(await output()).toMatch(/^audit is not bundled.*\nthis needs neurand's own files/);
  linkPackage(cwd);
  expect(await output()).toBe('works\nworks\n');
});

describe.skipIf(lacksBrowser())('in Chromium', () => {
  const open = browserForFile();

  test.each([
    ['esbuild', byEsbuild('app.js')],
    ['Vite', byVite()],
  ])("%s's bundle runs", async (_bundler, bundle) => {
    const folder = await bundled(bundle);
    const server = createServer(({ url }, response) => {
      if (url === '/') response.setHeader('content-type', 'text/html').end(readFileSync(join(folder, 'index.html')));
      else
        response
          .setHeader('content-type', 'text/javascript')
          .end(url.endsWith('.js') ? readFileSync(join(folder, url)) : '');
    });
    const { page, errors } = await open(await listenOnLoopback(server));
    expect(errors).toEqual([]);
    expect((await (await page.waitForFunction('globalThis.results')).jsonValue()) === expected).toBe(true);
  });
});

const { httpUrl, grpcUrl } = await serverForFile();

describe.each([
  ['bun', []],
  ['deno', ['run', '--allow-all', '--no-lock']],
])('on %s', (program, args) => {
  test.skipIf(lacksProgram(program))('the generator and the SDK run', async () => {
    const cwd = scratchFolder();
    linkPackage(cwd);
    writeFileSync(join(cwd, 'package.json'), '{ "type": "module", "dependencies": { "neurand": "*" } }');
    const sdkCalls = `import { createClient } from 'neurand/sdk';
      for (const url of ${JSON.stringify([httpUrl, grpcUrl])}) {
        const client = createClient({ url });
        console.log(await client.gamma(2, { seed: 1 }), (await client.randomBytes(3e6)).length);
        client.close();
      }`;
    writeFileSync(join(cwd, 'app.js'), `${sdkCalls}\n${APP}`);
    const env = { ...process.env, NO_COLOR: '1', DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };
    const { stdout, stderr } = await run(program, [...args, 'app.js'], { cwd, env });
    const remote = `${(await neurand.createGenerator({ seed: 1 })).gamma(2)} 3000000\n`;
    expect({ stderr, isSame: stdout === `${remote}${remote}${expected}\n` }).toEqual({ stderr: '', isSame: true });
  });
});
