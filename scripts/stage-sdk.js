// npm packs only what is inside a package's folder, so what it needs of the build is copied there for as long as that takes.
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';

/** The built files that a module needs, itself and the types included. */
function filesReachedFrom(entry) {
  const files = new Set([`${entry}.js`, `${entry}.d.ts`]);
  for (const file of files) {
    for (const { fileName } of ts.preProcessFile(readFileSync(file, 'utf8')).importedFiles) {
      const extension = file.endsWith('.d.ts') ? '.d.ts' : '.js';
      if (fileName.startsWith('.')) files.add(join(dirname(file), fileName.replace(/\.[jt]s$/, extension)));
    }
  }
  return files;
}

const CONTENTS = {
  sdk: () => ['dist/sdk', 'dist/src/core', 'dist/src/wire'],
  draws: () => filesReachedFrom('dist/src/generator/portable'),
};

const [folder, flag] = process.argv.slice(2);
for (const path of ['dist', 'LICENSE']) rmSync(join(folder, path), { recursive: true, force: true });
if (flag !== '--remove') {
  for (const path of [...CONTENTS[folder](), 'LICENSE']) cpSync(path, join(folder, path), { recursive: true });
}
