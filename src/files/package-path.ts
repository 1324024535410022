import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { NeurandError } from '../core/error.ts';

let packageRoot: string | undefined;

function findPackageRoot(): string {
  try {
    return dirname(createRequire(import.meta.url).resolve('neurand/package.json'));
  } catch (cause) {
    const remedy = 'a bundle holds only the generator with the shipped GAN models, so mark neurand as external';
    throw new NeurandError('NOT_FOUND', `this needs neurand's own files; ${remedy}`, { cause });
  }
}

/** A path inside this package, the same whether the caller runs from `src` (tests) or from `dist`. */
export function packagePath(...parts: string[]): string {
  packageRoot ??= findPackageRoot();
  return join(packageRoot, ...parts);
}
