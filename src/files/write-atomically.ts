// For commands only: while it writes, write-file-atomic listens for the process's signals.
import { randomInt } from 'node:crypto';
import { closeSync, fsyncSync, openSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

/** A name as long as that under which a file is written before it takes its place. */
export function partialPath(path: string): string {
  return `${path}.${randomInt(1e9, 2 ** 32)}`;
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

/** After a crash or a full disk, `path` holds its old contents or its new ones, never a part. It keeps its owner, and its mode unless one is given. */
export function writeAtomically(path: string, contents: Uint8Array | string, mode?: number): void {
  // The library's own write ignores a short count, so a disk that fills up would replace the file with a part.
  writeFileAtomic.sync(path, '', { mode, tmpfileCreated: (partial) => writeFileSync(partial, contents) });
  syncFolder(dirname(path));
}
