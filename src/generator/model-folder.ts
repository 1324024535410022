// The stored form of a model, described in docs/models.md. Checked by hand: a schema library would double the
// time that importing neurand takes.
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { NeurandError } from '../core/error.ts';
import { printable } from '../core/printable.ts';
import { parseJson } from '../wire/replies.ts';
import type { Architecture, Weights } from './architecture.ts';
import { ARCHITECTURES } from './architectures/registry.ts';
import { type KnownAnswers, knownAnswersOf } from './known-answers.ts';
import type { Network } from './network.ts';

export const MANIFEST_FILE = 'model.json';
const WEIGHTS_FILE = 'weights.bin';

const FORMAT_VERSION = 1;
const MAX_WEIGHTS_BYTES: number = 16 * 1024 * 1024;
/** A manifest or a card is printed and sent to workers, which costs more than its size if it is wide or deep. */
const MAX_JSON_BYTES: number = 64 * 1024;
const MAX_JSON_DEPTH = 8;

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

/** Why a folder is refused. `reason` may quote its files, which may come from a stranger. */
export function invalidModel(folder: string, reason: string): NeurandError {
  return new NeurandError('INVALID_MODEL', printable(`model folder ${JSON.stringify(folder)}: ${reason}`));
}

function readSmallFile(folder: string, file: string, maxBytes: number): Buffer {
  const path = join(folder, file);
  let problem: string;
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isFile() && stats.size <= maxBytes) return readFileSync(path);
    problem = stats?.isFile() ? `is larger than ${maxBytes} bytes` : 'is missing';
  } catch (error) {
    problem = `cannot be read (${(error as NodeJS.ErrnoException).code})`;
  }
  throw invalidModel(folder, `${file} ${problem}`);
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function isWithinDepth(value: unknown, depth: number): boolean {
  return !isObject(value) || (depth > 0 && Object.values(value).every((item) => isWithinDepth(item, depth - 1)));
}

export function readJsonFile(folder: string, file: string): unknown {
  const value = parseJson(new TextDecoder().decode(readSmallFile(folder, file, MAX_JSON_BYTES)));
  if (value === undefined) throw invalidModel(folder, `${file} is not valid JSON`);
  if (!isWithinDepth(value, MAX_JSON_DEPTH))
    throw invalidModel(folder, `${file} is nested over ${MAX_JSON_DEPTH} deep`);
  return value;
}

function readManifest(folder: string): Omit<ModelFolder, 'weights'> {
  const manifest = (readJsonFile(folder, MANIFEST_FILE) ?? {}) as Manifest;
  const { formatVersion, name, shape, knownAnswers } = manifest;
  function refuse(field: keyof Manifest, expected: string): never {
    const found = JSON.stringify(manifest[field])?.slice(0, 80) ?? 'missing';
    throw invalidModel(folder, `${field} is ${found}; expected ${expected}`);
  }
  if (formatVersion !== FORMAT_VERSION) refuse('formatVersion', `${FORMAT_VERSION}, which this release reads`);
  if (typeof name !== 'string' || name !== toModelName(name))
    refuse('name', 'up to 64 letters, digits, ".", "_" and "-"');
  const architecture = ARCHITECTURES.get(manifest.architecture);
  if (!architecture) refuse('architecture', `one of: ${[...ARCHITECTURES.keys()].join(', ')}`);
  if (!Array.isArray(shape) || !shape.every(Number.isInteger) || architecture.weightCount(shape) === undefined) {
    refuse('shape', architecture.shapes);
  }
  if (!isObject(knownAnswers)) refuse('knownAnswers', 'bytes in hex, by offset');
  return { manifest, architecture };
}

function readWeights(folder: string, { shape, weightsSha256 }: Manifest, architecture: Architecture): Weights {
  const bytes = readSmallFile(folder, WEIGHTS_FILE, MAX_WEIGHTS_BYTES);
  const expectedBytes = (architecture.weightCount(shape) as number) * architecture.WeightArray.BYTES_PER_ELEMENT;
  if (bytes.length !== expectedBytes) {
    throw invalidModel(
      folder,
      `${WEIGHTS_FILE} holds ${bytes.length} bytes, but shape [${shape}] needs ${expectedBytes}`,
    );
  }
  const weights = new architecture.WeightArray(new Uint8Array(bytes).buffer);
  const hash = weightsHash(weights);
  if (hash !== weightsSha256) {
    throw invalidModel(
      folder,
      `the hash of ${WEIGHTS_FILE} is ${hash}, which is not weightsSha256 in ${MANIFEST_FILE}`,
    );
  }
  if (!weights.every(Number.isFinite)) throw invalidModel(folder, `${WEIGHTS_FILE} holds a weight that is not finite`);
  return weights;
}

export function readModelFolder(folder: string): ModelFolder {
  const { manifest, architecture } = readManifest(folder);
  return { manifest, architecture, weights: readWeights(folder, manifest, architecture) };
}
