// Imports run one way. The order of the parts is checked here, and cycles among files by the linter.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { projectRoot, run, scratchFolder } from './support/cli.ts';

const read = (file) => readFileSync(join(projectRoot, file), 'utf8');

const folders = read('docs/architecture.md').match(/(?<=^\| `)(src\/[\w-]+|sdk)\/(?=` \|)/gm);
/** From the top down. */
const PARTS = ['src/index.ts', ...folders];

const levelOf = (file) => PARTS.findIndex((part) => file.startsWith(part));

/** The imports that go up, or to a file of no part. */
function wrongImports(file, source) {
  return ts
    .preProcessFile(source)
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName }) => posix.join(posix.dirname(file), fileName))
    .filter((target) => levelOf(target) < levelOf(file))
    .map((target) => `${file} imports ${target}`);
}

test('each part imports only from those below it in docs/architecture.md', () => {
  const files = ['src', 'sdk']
    .flatMap((root) => readdirSync(join(projectRoot, root), { recursive: true }).map((file) => `${root}/${file}`))
    .filter((file) => file.endsWith('.ts'));
  expect(files.filter((file) => levelOf(file) === -1)).toEqual([]);
  expect(files.flatMap((file) => wrongImports(file, read(file)))).toEqual([]);
});

const IMPORT_FORMS = [
  (path) => `import { value } from '${path}';`,
  (path) => `import type { Shape } from '${path}';`,
  (path) => `export * from '${path}';`,
  (path) => `export const load = () => import('${path}');`,
];

test.each([
  ['src/generator/planted.ts', '../server/service.ts'],
  ['src/audit/planted.ts', '../index.ts'],
  ['src/core/planted.ts', '../files/version.ts'],
  ['src/cli/planted.ts', '../../benchmarks/main.ts'],
  ['src/generator/planted.ts', '../../sdk/index.ts'],
])('%s may not import %s, in any form', (file, path) => {
  const sources = [...IMPORT_FORMS.map((form) => form(path)), `type Module = typeof import('${path}');`];
  for (const source of sources) expect(wrongImports(file, source), source).toHaveLength(1);
});

test('the linter refuses a cycle, in any form', async () => {
  const folder = scratchFolder();
  copyFileSync(join(projectRoot, 'biome.json'), join(folder, 'biome.json'));
  for (const [index, form] of IMPORT_FORMS.entries()) {
    writeFileSync(join(folder, `start-${index}.ts`), `import './back-${index}.ts';`);
    writeFileSync(join(folder, `back-${index}.ts`), form(`./start-${index}.ts`));
  }
  const biome = join(projectRoot, 'node_modules/.bin/biome');
  const { stdout } = await run(biome, ['lint', '--vcs-enabled=false', '--reporter=github'], { cwd: folder });
  const refused = stdout.match(/(?<=^::error title=lint\/suspicious\/noImportCycles,file=\S*)start-\d/gm);
  expect(refused?.sort()).toEqual(IMPORT_FORMS.map((_, index) => `start-${index}`));
});
