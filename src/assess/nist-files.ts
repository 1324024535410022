// The files that NIST's validation takes: exactly 1,000,000 samples each, one in the low bits of every byte.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Dataset, STANDARD_SAMPLES } from '../battery/sp800-90b/dataset.ts';
import { NeurandError } from '../core/error.ts';
import { printable } from '../core/printable.ts';
import { writeAtomically } from '../files/write-atomically.ts';

export interface NistFile {
  name: string;
  bitsPerSample: number;
  /** Null when it was not written, since the samples were too few. */
  sha256: string | null;
}

/** `datasets` are keyed by their files' names. No file is written if any would replace another, which may be a capture. */
export function writeNistFiles(folder: string, datasets: Record<string, Dataset | undefined>): NistFile[] {
  const given = Object.entries(datasets).flatMap(([name, dataset]) => (dataset ? { name, ...dataset } : []));
  const taken = given.map(({ name }) => join(folder, name)).find((path) => existsSync(path));
  if (taken)
    throw new NeurandError('INVALID_ARGUMENT', `${printable(taken)} exists; remove it, or choose another folder`);
  mkdirSync(folder, { recursive: true });
  return given.map(({ name, samples, bitsPerSample }) => {
    if (samples.length < STANDARD_SAMPLES) return { name, bitsPerSample, sha256: null };
    const contents = samples.subarray(0, STANDARD_SAMPLES);
    writeAtomically(join(folder, name), contents);
    return { name, bitsPerSample, sha256: createHash('sha256').update(contents).digest('hex') };
  });
}
