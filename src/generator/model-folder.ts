// The stored form of a model, described in docs/models.md. Checked by hand: a schema library would double the
// time that importing neurand takes.
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { NeurandError } from '../../sdk/error.ts';
import type { Architecture, Weights } from './architecture.ts';
import { ARCHITECTURES } from './architectures/registry.ts';
import { type KnownAnswers, knownAnswersOf } from './known-answers.ts';
import type { Network } from './network.ts';

export const MANIFEST_FILE = 'model.json';
const WEIGHTS_FILE = 'weights.bin';

const FORMAT_VERSION = 1;
const MAX_FILE_BYTES: number = 16 * 1024 * 1024;

export interface Manifest {
  formatVersion: number;
  name: string;
  architecture: string;
  shape: number[];
  weightsSha256: string;
  knownAnswers: KnownAnswers;
  /** The recipe and settings that made the weights. */
  training?: object;
}

/** What training makes. */
export interface TrainedNetwork extends Pick<Manifest, 'architecture' | 'shape'> {
  weights: Weights;
}

export interface ModelFolder {
  manifest: Manifest;
  architecture: Architecture;
  weights: Weights;
}

/** Names travel in headers, so they keep to a safe alphabet. */
export function toModelName(text: string): string {
  return text.replace(/[^\w.-]/g, '-').slice(0, 64) || 'model';
}

export function toJsonText(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function weightsHash(weights: Weights): string {
  return createHash('sha256').update(weights).digest('hex');
}

export function toNetwork({ architecture, shape, weights }: TrainedNetwork): Network {
  return (ARCHITECTURES.get(architecture) as Architecture).network(weights, shape);
}

/** The contents of each file of a model folder. The manifest is last, so that writing it completes the folder. */
export function modelFiles(
  name: string,
  trained: TrainedNetwork,
  training: object,
): Record<string, Uint8Array | string> {
  const { architecture, shape, weights } = trained;
  const manifest: Manifest = {
    formatVersion: FORMAT_VERSION,
    name,
    architecture,
    shape,
    weightsSha256: weightsHash(weights),
    knownAnswers: knownAnswersOf(toNetwork(trained)),
    training,
  };
  return { [WEIGHTS_FILE]: new Uint8Array(weights.slice().buffer), [MANIFEST_FILE]: toJsonText(manifest) };
}

function readSmallFile(folder: string, file: string): Buffer {
  const stats = statSync(join(folder, file), { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Error(`${file} is missing`);
  if (stats.size > MAX_FILE_BYTES) throw new Error(`${file} is larger than ${MAX_FILE_BYTES} bytes`);
  return readFileSync(join(folder, file));
}

export function readJsonFile(folder: string, file: string): unknown {
  const text = new TextDecoder().decode(readSmallFile(folder, file));
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`${file} is not valid JSON`, { cause });
  }
}

/** Turns whatever stops `read` into an error that names the folder. */
export function readingFolder<Result>(folder: string, read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    const message = `model folder ${JSON.stringify(folder)}: ${(cause as Error).message}`;
    throw new NeurandError('INVALID_MODEL', message, { cause });
  }
}

function readManifest(folder: string): Omit<ModelFolder, 'weights'> {
  const manifest = (readJsonFile(folder, MANIFEST_FILE) ?? {}) as Manifest;
  const { formatVersion, name, shape, knownAnswers } = manifest;
  const check = (isValid: boolean, field: string, value: unknown, expected: string): void => {
    if (!isValid)
      throw new Error(`${field} is ${JSON.stringify(value)?.slice(0, 80) ?? 'missing'}; expected ${expected}`);
  };
  check(
    formatVersion === FORMAT_VERSION,
    'format version',
    formatVersion,
    `${FORMAT_VERSION}, which this release reads`,
  );
  check(
    typeof name === 'string' && name === toModelName(name),
    'name',
    name,
    'up to 64 letters, digits, ".", "_" and "-"',
  );
  const architecture = ARCHITECTURES.get(manifest.architecture) as Architecture;
  check(
    architecture !== undefined,
    'architecture',
    manifest.architecture,
    `one of: ${[...ARCHITECTURES.keys()].join(', ')}`,
  );
  const isShape =
    Array.isArray(shape) && shape.every(Number.isInteger) && architecture.weightCount(shape) !== undefined;
  check(isShape, 'shape', shape, architecture.shapes);
  check(
    typeof knownAnswers === 'object' && knownAnswers !== null,
    'knownAnswers',
    knownAnswers,
    'bytes in hex, by offset',
  );
  return { manifest, architecture };
}

function readWeights(folder: string, { shape, weightsSha256 }: Manifest, architecture: Architecture): Weights {
  const bytes = readSmallFile(folder, WEIGHTS_FILE);
  const expectedBytes = (architecture.weightCount(shape) as number) * architecture.WeightArray.BYTES_PER_ELEMENT;
  if (bytes.length !== expectedBytes) {
    throw new Error(`${WEIGHTS_FILE} holds ${bytes.length} bytes, but shape [${shape}] needs ${expectedBytes}`);
  }
  const weights = new architecture.WeightArray(new Uint8Array(bytes).buffer);
  const hash = weightsHash(weights);
  if (hash !== weightsSha256) {
    throw new Error(`the hash of ${WEIGHTS_FILE} is ${hash}, which is not weightsSha256 in ${MANIFEST_FILE}`);
  }
  if (!weights.every(Number.isFinite)) throw new Error(`${WEIGHTS_FILE} holds a weight that is not finite`);
  return weights;
}

export function readModelFolder(folder: string): ModelFolder {
  return readingFolder(folder, () => {
    const { manifest, architecture } = readManifest(folder);
    return { manifest, architecture, weights: readWeights(folder, manifest, architecture) };
  });
}
