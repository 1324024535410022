// The data directory's layout, described in docs/server.md.
import { existsSync } from 'node:fs';
import { access, constants, mkdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { invalidArgument, NeurandError } from '../core/error.ts';

export type Folders = Record<'audits' | 'locks' | 'nightly' | 'quarantine', string>;

export function foldersOf(dataDir: string): Folders {
  if (typeof dataDir !== 'string' || dataDir === '') throw invalidArgument('the data directory', 'a path', dataDir);
  const root = resolve(dataDir);
  return {
    audits: join(root, 'audits'),
    locks: join(root, 'locks'),
    nightly: join(root, 'nightly'),
    quarantine: join(root, 'quarantine'),
  };
}

/** Node's recursive `mkdir` never returns where a parent exists but admits no children, as /proc does. */
async function makeFolder(folder: string): Promise<void> {
  if (!existsSync(dirname(folder)) && dirname(folder) !== folder) await makeFolder(dirname(folder));
  await mkdir(folder).catch((error) => (existsSync(folder) ? undefined : Promise.reject(error)));
}

/** Writes no file, so that a server whose disk has filled up still starts. */
export async function prepareFolders(dataDir: string, folders: string[]): Promise<void> {
  try {
    for (const folder of folders) {
      await makeFolder(folder);
      await access(folder, constants.R_OK | constants.W_OK);
    }
  } catch (cause) {
    const problem = `cannot write to the data directory ${JSON.stringify(resolve(dataDir))}`;
    const { code } = cause as NodeJS.ErrnoException;
    throw new NeurandError('INVALID_ARGUMENT', `${problem} (${code}); choose another with --data-dir`, { cause });
  }
}

export async function prepareDataDir(dataDir: string): Promise<Folders> {
  const folders = foldersOf(dataDir);
  await prepareFolders(dataDir, Object.values(folders));
  return folders;
}
