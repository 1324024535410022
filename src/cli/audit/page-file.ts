// Where --html writes. It is checked before the audit, since a pipe's bytes cannot be audited a second time.
import { constants, fstatSync } from 'node:fs';
import { access, mkdir, open, realpath, rmdir, stat } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { NeurandError } from '../../core/error.ts';
import { printable } from '../../core/printable.ts';
import { partialPath } from '../../files/write-atomically.ts';

const PAGE_OPENING = '<!doctype html';

function refusal(path: string, reason: string): NeurandError {
  return new NeurandError('INVALID_ARGUMENT', `--html cannot write ${printable(path)}: ${reason}`);
}

async function holdsPage(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(PAGE_OPENING.length)).finally(() => file.close());
  return buffer.toString().toLowerCase() === PAGE_OPENING;
}

/** A capture that comes through a pipe cannot be recognised, so nothing but a page is ever replaced. */
async function checkReplaceable(path: string, capture: string | undefined): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (!existing) return;
  if (!existing.isFile()) throw refusal(path, 'it is not a regular file');
  const read = capture === '-' ? fstatSync(0) : await stat(capture ?? '').catch(() => undefined);
  if (read?.dev === existing.dev && read.ino === existing.ino) throw refusal(path, 'it is the capture');
  if (existing.size > 0 && !(await holdsPage(path))) throw refusal(path, 'it exists, and is not a page');
  await access(path, constants.W_OK);
}

/** Returns the path to write to, past any link. It leaves nothing behind. */
export async function checkPageFile(path: string, capture: string | undefined): Promise<string> {
  if (/^(-|$)|[\\/]$/.test(path)) throw refusal(JSON.stringify(path), 'expected a file name, such as report.html');
  try {
    await checkReplaceable(path, capture);
    const target = await realpath(path).catch(() => path);
    // Only making an entry shows that the folder takes one, and with a name as long as the temporary file's.
    const probe = partialPath(target);
    await mkdir(probe);
    await rmdir(probe);
    return target;
  } catch (error) {
    const [, reason] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
    throw reason === undefined ? error : refusal(path, reason);
  }
}
