// A quarantine on disk is a file's name: the weights' hash and the model's name. The contents only explain it, so an
// empty file, which a full disk can still hold, or a damaged one, quarantines as well as any.
import { appendFileSync } from 'node:fs';
import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { NeurandError } from '../../core/error.ts';
import { syncFolder, writeAtomically } from '../../files/write-atomically.ts';
import type { ModelInfo } from '../../wire/contract.ts';

const FORMAT_VERSION = 1;
const FILE_NAME = /^([0-9a-f]{64})\.([\w.-]+)\.json$/;
const LEAST_HASH_DIGITS = 8;

export interface QuarantineRecord {
  model: ModelInfo;
  since: string;
  /** Completes "It is quarantined because ...". */
  reason: string;
}

function pathOf(folder: string, { name, weightsSha256 }: ModelInfo): string {
  return join(folder, `${weightsSha256}.${name}.json`);
}

export async function quarantinedModels(folder: string): Promise<ModelInfo[]> {
  return (await readdir(folder)).sort().flatMap((file) => {
    const [, weightsSha256, name] = FILE_NAME.exec(file) ?? [];
    return name === undefined ? [] : { name, weightsSha256 };
  });
}

export async function readQuarantine(folder: string, model: ModelInfo): Promise<QuarantineRecord> {
  const path = pathOf(folder, model);
  const stored = await readFile(path, 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  if (
    stored?.formatVersion === FORMAT_VERSION &&
    typeof stored.since === 'string' &&
    typeof stored.reason === 'string'
  ) {
    return { model, since: stored.since, reason: stored.reason };
  }
  const since = (await stat(path)).mtime.toISOString();
  return { model, since, reason: 'a file that gives no readable reason says so' };
}

/** Throws only if the quarantine itself was not stored. Its reason may have found no room. */
export function writeQuarantine(folder: string, record: QuarantineRecord): void {
  const path = pathOf(folder, record.model);
  const contents = `${JSON.stringify({ formatVersion: FORMAT_VERSION, ...record }, null, 2)}\n`;
  try {
    writeAtomically(path, contents);
  } catch {
    appendFileSync(path, '');
    syncFolder(folder);
  }
}

/** Frees the weights under all of their names. `nameOrHash` is only compared, and never made into a path. */
export async function liftQuarantine(folder: string, nameOrHash: string): Promise<ModelInfo[]> {
  const held = await quarantinedModels(folder);
  const isHash = (hash: string): boolean => nameOrHash.length >= LEAST_HASH_DIGITS && hash.startsWith(nameOrHash);
  const meant = held.filter(({ name, weightsSha256 }) => name === nameOrHash || isHash(weightsSha256));
  const hashes = new Set(meant.map(({ weightsSha256 }) => weightsSha256));
  const quoted = JSON.stringify(nameOrHash);
  if (hashes.size === 0) {
    const others = held.length === 0 ? 'no model is' : `these are: ${held.map(({ name }) => name).join(', ')}`;
    throw new NeurandError('NOT_FOUND', `${quoted} is not quarantined in ${folder}; ${others}`);
  }
  if (hashes.size > 1) {
    const choices = [...hashes].join(', ');
    throw new NeurandError('INVALID_ARGUMENT', `${quoted} has several sets of weights; give one hash of: ${choices}`);
  }
  const lifted = held.filter(({ weightsSha256 }) => hashes.has(weightsSha256));
  for (const model of lifted) await rm(pathOf(folder, model), { force: true });
  syncFolder(folder);
  return lifted;
}
