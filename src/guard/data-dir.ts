// The data directory's layout, described in docs/guard.md, and the one way in which its files are written.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { access, constants, mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { invalidArgument, NeurandError } from '../../sdk/error.ts';

export const PARTIAL_SUFFIX = '.partial';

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
export async function prepareDataDir(dataDir: string): Promise<Folders> {
  const folders = foldersOf(dataDir);
  try {
    for (const folder of Object.values(folders)) {
      await makeFolder(folder);
      await access(folder, constants.R_OK | constants.W_OK);
    }
  } catch (cause) {
    const problem = `cannot write to the data directory ${JSON.stringify(resolve(dataDir))}`;
    const { code } = cause as NodeJS.ErrnoException;
    throw new NeurandError('INVALID_ARGUMENT', `${problem} (${code}); choose another with --data-dir`, { cause });
  }
  return folders;
}

/** Makes the creation, renaming or removal of a file outlast a power cut. */
export async function syncFolder(folder: string): Promise<void> {
  // Windows cannot flush a folder.
  if (process.platform === 'win32') return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

/** Whatever stops it, `path` holds its old contents or its new ones. Several processes may write it at once. */
export async function writeDurably(path: string, contents: string): Promise<void> {
  const partial = `${path}.${randomUUID()}${PARTIAL_SUFFIX}`;
  try {
    await writeFile(partial, contents, { flush: true });
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
  await syncFolder(dirname(path));
}
