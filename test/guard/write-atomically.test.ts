import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeAtomically } from '../../src/files/write-atomically.ts';
import { scratchFolder } from '../support/cli.ts';

test('a write replaces the file, and one that fails leaves nothing behind', () => {
  const folder = scratchFolder();
  for (const contents of ['old', 'new']) writeAtomically(join(folder, 'file'), contents);
  mkdirSync(join(folder, 'taken'));
  expect(() => writeAtomically(join(folder, 'taken'), 'text')).toThrow();
  expect(readFileSync(join(folder, 'file'), 'utf8')).toBe('new');
  expect(readdirSync(folder).sort()).toEqual(['file', 'taken']);
});
