import { existsSync, realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { packagePath } from '../../src/files/package-path.ts';

export const CLI_PATH: string = packagePath('dist/src/cli/main.js');

function findOnPath(program: string): string | undefined {
  const paths = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, program));
  return paths.find((path) => existsSync(path));
}

export function isOnPath(program: string): boolean {
  return findOnPath(program) !== undefined;
}

/** Where the program really is, past any links. */
export function programPath(program: string): string {
  const path = findOnPath(program);
  if (path === undefined) throw new Error(`${program} is not on PATH`);
  return realpathSync(path);
}

/** For an outside battery, whose large tables run faster in the huge pages that glibc then asks for. */
export function batteryEnvironment(program: string): NodeJS.ProcessEnv {
  if (!isOnPath(program)) throw new Error(`${program} is not on PATH`);
  return { GLIBC_TUNABLES: 'glibc.malloc.hugetlb=1', ...process.env };
}
