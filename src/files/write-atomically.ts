import { randomBytes } from 'node:crypto';
import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

export const PARTIAL_SUFFIX = '.partial';

/** Where a file is written before it takes its place. Random, since several processes may write it at once. */
export function partialPath(path: string): string {
  return `${path}.${randomBytes(6).toString('hex')}${PARTIAL_SUFFIX}`;
}

/** Makes the creation, renaming or removal of a file outlast a power cut. */
export function syncFolder(folder: string): void {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(folder, 'r');
    fsyncSync(descriptor);
  } catch {
    // The change has been made, and Windows and some network file systems cannot flush a folder.
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** After a crash or a full disk, `path` holds its old contents or its new ones, never a part. */
export function writeAtomically(path: string, contents: Uint8Array | string): void {
  const partial = partialPath(path);
  try {
    writeFileSync(partial, contents, { flush: true });
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
  syncFolder(dirname(path));
}
