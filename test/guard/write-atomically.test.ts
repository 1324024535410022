import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeAtomically } from '../../src/files/write-atomically.ts';
import { run, scratchFolder } from '../support/cli.ts';
import { builtModule } from './support.ts';

test('a write replaces the file, and one that fails leaves nothing behind', () => {
  const folder = scratchFolder();
  for (const contents of ['old', 'new']) writeAtomically(join(folder, 'file'), contents);
  mkdirSync(join(folder, 'taken'));
  expect(() => writeAtomically(join(folder, 'taken'), 'text')).toThrow();
  expect(readFileSync(join(folder, 'file'), 'utf8')).toBe('new');
  expect(readdirSync(folder).sort()).toEqual(['file', 'taken']);
});

test('a file keeps its mode', () => {
  const file = join(scratchFolder(), 'file');
  writeFileSync(file, 'old', { mode: 0o600 });
  writeAtomically(file, 'new');
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test('a write that finds room for only a part leaves the old contents', async () => {
  const file = join(scratchFolder(), 'file');
  writeFileSync(file, 'old');
  const script = `import { writeAtomically } from ${builtModule('files/write-atomically.js')};
    writeAtomically(process.argv[1], 'x'.repeat(100_000));`;
  const node = [process.execPath, '--input-type=module', '-e', script, file];
  expect((await run('sh', ['-c', 'ulimit -f 8; exec "$@"', 'sh', ...node])).stderr).toContain('EFBIG');
  expect(readFileSync(file, 'utf8')).toBe('old');
});
