import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { packagePath } from '../../src/files/package-path.ts';

/** In MB/s, as read by a fresh stream-reader.ts. */
export async function streamRate(target: string, bytes: number = 2 ** 28): Promise<number> {
  const reader = packagePath('dist/benchmarks/support/stream-reader.js');
  return Number((await promisify(execFile)(process.execPath, [reader, target, String(bytes)])).stdout);
}
