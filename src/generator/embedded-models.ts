import { fromBase64 } from '../core/encodings.ts';
import type { ModelInfo } from '../wire/contract.ts';
import type { Architecture } from './architecture.ts';
import { PORTABLE_ARCHITECTURES } from './architectures/portable.ts';
import { EMBEDDED_MODELS } from './generated/models.ts';
import type { Network } from './network.ts';

/** For seeded streams, which must never change. */
export const DEFAULT_MODEL = 'gan-v1';
/** Nobody can replay unseeded draws, so they use whichever embedded model is fastest. */
export const UNSEEDED_MODEL = 'gan-v1';

/** What a generator needs of a model. */
export interface RunnableModel {
  info: ModelInfo;
  network: Network;
  /** The name or absolute path that opens it again. */
  locator: string;
}

const opened: Map<string, RunnableModel> = new Map();

export function embeddedModelNames(): string[] {
  return Object.keys(EMBEDDED_MODELS);
}

/** A shipped model that the build has put into the code. */
export function embeddedModel(name: string): RunnableModel | undefined {
  if (!opened.has(name) && Object.hasOwn(EMBEDDED_MODELS, name)) {
    const { shape, weights, weightsSha256, ...stored } = EMBEDDED_MODELS[name];
    const architecture = PORTABLE_ARCHITECTURES.get(stored.architecture) as Architecture;
    const network = architecture.network(new architecture.WeightArray(fromBase64(weights).buffer), shape);
    opened.set(name, { info: Object.freeze({ name, weightsSha256 }), network, locator: name });
  }
  return opened.get(name);
}
