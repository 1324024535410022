import { linkSync, lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkPageFile } from '../../src/cli/audit/page-file.ts';
import { neurand, run, scratchFolder } from '../support/cli.ts';
import { keystream } from '../support/keystream.ts';
import { cardsOf } from './support.ts';

const audit = (args, options) => neurand(['audit', '--only', 'counts', ...args], options);

function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  return folder;
}

test('--html replaces an old page through a link, and changes neither the output nor the exit code', async () => {
  const name = '<b>&".bin';
  const cwd = folderWith({ [name]: keystream(20_000).map((byte) => byte | 4), 'old.html': '<!DOCTYPE html>' });
  symlinkSync('old.html', join(cwd, 'latest.html'));
  const withPage = await audit([name, '--json', '--html', 'latest.html'], { cwd });
  expect(withPage.code).toBe(1);
  expect(withPage).toEqual(await audit([name, '--json'], { cwd }));
  const page = readFileSync(join(cwd, 'old.html'), 'utf8');
  expect(page).toContain('<h1>&lt;b&gt;&amp;&quot;.bin</h1>');
  expect(cardsOf(page).FAIL).toContain('bit 2 of every sample is stuck at 1');
  expect(lstatSync(join(cwd, 'latest.html')).isSymbolicLink()).toBe(true);
  expect(readdirSync(cwd).sort()).toEqual([name, 'latest.html', 'old.html']);
});

test('a long pipe makes a page no larger than a short one', async () => {
  const cwd = scratchFolder();
  const sizes = [];
  for (const bytes of [600_000, 30_000_000]) {
    expect((await audit(['-', '--html', 'page.html'], { cwd, input: keystream(bytes) })).code).toBe(0);
    sizes.push(lstatSync(join(cwd, 'page.html')).size);
  }
  expect(sizes[0]).toBeLessThan(300_000);
  expect(sizes[1]).toBeLessThan(1.1 * sizes[0]);
});

test('a bad FILE is refused before the input is read, and a bad input leaves no file', async () => {
  const cwd = scratchFolder();
  const early = await audit(['-', '--html', 'missing/page.html'], { cwd });
  expect(early).toMatchObject({ code: 2, stderr: expect.stringContaining('cannot write missing/page.html: no such') });
  const late = await audit(['-', '--html', 'page.html'], { cwd });
  expect(late).toMatchObject({ code: 2, stderr: expect.stringContaining('empty') });
  expect(readdirSync(cwd)).toEqual([]);
});

test('FILE is never the capture, by any name, nor any other data', async () => {
  const folder = folderWith({ 'a.html': '<!doctype html>', 'c.bin': 'samples' });
  const at = (name) => join(folder, name);
  symlinkSync('a.html', at('soft.html'));
  linkSync(at('a.html'), at('hard.html'));
  for (const [file, capture, reason] of [
    [at('a.html'), at('a.html'), 'it is the capture'],
    [at('soft.html'), at('a.html'), 'it is the capture'],
    [at('hard.html'), at('soft.html'), 'it is the capture'],
    [at('c.bin'), undefined, 'not a page'],
    [at('c.bin/page.html'), undefined, 'not a directory'],
    [at('x'.repeat(250)), undefined, 'too long'],
    [folder, undefined, 'not a regular file'],
    [`${at('new')}/`, undefined, 'expected a file name'],
    ['--json', undefined, 'expected a file name'],
    ['', undefined, 'expected a file name'],
  ]) {
    await expect(checkPageFile(file, capture)).rejects.toThrow(reason);
  }
});

test('importing neurand loads no plotting library, and still offers the page', async () => {
  const script = `
    import { register } from 'node:module';
    const hook = 'export const load = (url, context, next) => (process._rawDebug(url), next(url, context));';
    register('data:text/javascript,' + encodeURIComponent(hook));
    console.log(typeof (await import('neurand')).auditPage);`;
  const { stdout, stderr } = await run(process.execPath, ['--input-type=module', '--eval', script]);
  expect(stdout).toBe('function\n');
  expect(stderr).toContain('pages/index.js');
  expect(stderr).not.toMatch(/observablehq|linkedom/);
});
