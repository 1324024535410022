import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const packageRoot: string = dirname(createRequire(import.meta.url).resolve('neurand/package.json'));

/** A path inside this package, the same whether the caller runs from `src` (tests) or from `dist`. */
export function packagePath(...parts: string[]): string {
  return join(packageRoot, ...parts);
}
