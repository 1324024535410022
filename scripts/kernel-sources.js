import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const RELATIVE_IMPORT = /\b(?:from|import)\s*['"](\.[^'"]*)['"]/g;

/** A kernel's entry file and every file that it imports, however indirectly. A missing one is the compiler's to report. */
export function kernelSources(entry) {
  const files = new Set([entry]);
  for (const file of files) {
    if (!existsSync(file)) continue;
    for (const [, specifier] of readFileSync(file, 'utf8').matchAll(RELATIVE_IMPORT)) {
      const path = join(dirname(file), specifier);
      files.add(existsSync(`${path}.ts`) ? `${path}.ts` : join(path, 'index.ts'));
    }
  }
  return [...files];
}
