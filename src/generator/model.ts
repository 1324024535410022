import { existsSync, readdirSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { invalidArgument, NeurandError } from '../core/error.ts';
import { packagePath } from '../files/package-path.ts';
import type { ModelInfo } from '../wire/contract.ts';
import type { Architecture } from './architecture.ts';
import { ARCHITECTURES } from './architectures/registry.ts';
import { DEFAULT_MODEL } from './embedded-models.ts';
import { invalidModel, MANIFEST_FILE, type ModelFolder, readModelFolder } from './model-folder.ts';
import type { Network } from './network.ts';

export interface Model extends ModelFolder {
  info: ModelInfo;
  /** An absolute path. */
  folder: string;
  network: Network;
}

export type ModelData = Pick<Model, 'folder' | 'manifest' | 'weights'>;

/** Only shipped models are kept: a user's folder may be retrained while the process lives. */
const shipped: Map<string, Model> = new Map();

export function shippedModelNames(): string[] {
  return readdirSync(packagePath('models'))
    .filter((name) => existsSync(packagePath('models', name, MANIFEST_FILE)))
    .sort();
}

/** From plain data, so that a worker thread runs the very weights that its parent read, whatever the folder holds by now. */
export function toModel({ folder, manifest, weights }: ModelData): Model {
  const architecture = ARCHITECTURES.get(manifest.architecture) as Architecture;
  const info = Object.freeze({ name: manifest.name, weightsSha256: manifest.weightsSha256 });
  return { info, folder, manifest, architecture, weights, network: architecture.network(weights, manifest.shape) };
}

export function toModelData({ folder, manifest, weights }: Model): ModelData {
  return { folder, manifest, weights };
}

function openFolder(folder: string): Model {
  return toModel({ folder: resolve(folder), ...readModelFolder(folder) });
}

/** A shipped name promises one stream for good, so no other weights may be served under it. */
function openUserFolder(folder: string): Model {
  const model = openFolder(folder);
  const { name, weightsSha256 } = model.info;
  if (shippedModelNames().includes(name) && loadModel(name).info.weightsSha256 !== weightsSha256) {
    const reason = `its weights are not those of the shipped ${name}; change its name in ${MANIFEST_FILE}`;
    throw invalidModel(folder, reason);
  }
  return model;
}

/** A shipped model's name wins over a folder of that name, so the working directory cannot change its stream. */
export function loadModel(nameOrPath: string = DEFAULT_MODEL): Model {
  if (typeof nameOrPath !== 'string')
    throw invalidArgument('model', 'a name or the path of a model folder', nameOrPath);
  const known = shipped.get(nameOrPath);
  if (known) return known;
  if (shippedModelNames().includes(nameOrPath)) {
    const model = openFolder(packagePath('models', nameOrPath));
    shipped.set(nameOrPath, model);
    return model;
  }
  if (existsSync(nameOrPath) && statSync(nameOrPath).isDirectory()) return openUserFolder(nameOrPath);
  const names = shippedModelNames().join(', ');
  throw new NeurandError('NOT_FOUND', `model ${JSON.stringify(nameOrPath)} is neither a folder nor one of: ${names}`);
}
