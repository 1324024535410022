import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { packagePath } from '../../src/files/package-path.ts';

export const CLI_PATH: string = packagePath('dist/src/cli/main.js');

export function isOnPath(program: string): boolean {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)));
}

/** For an outside battery, whose large tables run faster in the huge pages that glibc then asks for. */
export function batteryEnvironment(program: string): NodeJS.ProcessEnv {
  if (!isOnPath(program)) throw new Error(`${program} is not on PATH`);
  return { GLIBC_TUNABLES: 'glibc.malloc.hugetlb=1', ...process.env };
}
