import { existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, join, relative } from 'node:path';

function sourceOf(output) {
  if (output.endsWith('.wasm')) return join('src/kernels/assembly', `${basename(output, '.wasm')}.ts`);
  return relative('dist', output).replace(/\.(js|d\.ts)$/, '.ts');
}

/** The compilers leave the output of a source that was moved or deleted, and it would be packed. */
export function removeOrphans() {
  for (const entry of readdirSync('dist', { recursive: true, withFileTypes: true })) {
    const output = join(entry.parentPath, entry.name);
    if (entry.isFile() && !output.endsWith('.tsbuildinfo') && !existsSync(sourceOf(output)))
      rmSync(output, { force: true });
  }
}
