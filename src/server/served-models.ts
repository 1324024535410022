import type { SeededStart } from '../core/arguments.ts';
import { invalidArgument, NeurandError } from '../core/error.ts';
import type { ModelInfo } from '../wire/contract.ts';
import type { Settings } from './settings.ts';
import { fastSource } from './sources/fast.ts';
import { slowSource } from './sources/slow.ts';
import { readInTurns, type Source } from './sources/source.ts';

export interface ServedModel {
  info: ModelInfo;
  source: Source;
}

export class ServedModels {
  readonly #byName: Map<string, ServedModel> = new Map();
  /** The default, then its fallbacks. */
  readonly succession: ServedModel[];

  constructor({ models, fallback = models.slice(1).map(({ info }) => info.name) }: Settings) {
    for (const model of models) {
      const { info, architecture } = model;
      if (this.#byName.has(info.name)) throw invalidArgument('model', 'given once for each name', info.name);
      this.#byName.set(info.name, { info, source: architecture.isSlow ? slowSource(model) : fastSource(model) });
    }
    const unserved = fallback.find((name) => !this.#byName.has(name));
    if (unserved !== undefined)
      throw invalidArgument('fallback', `among the served models (${this.#names()})`, unserved);
    this.succession = [models[0].info.name, ...fallback].map((name) => this.find(name));
  }

  list(): ModelInfo[] {
    return [...this.#byName.values()].map(({ info }) => info);
  }

  /** The default without a name. Only names are looked up: a request never reaches the file system. */
  find(name: string | undefined): ServedModel {
    const served = name === undefined ? this.succession[0] : this.#byName.get(name);
    if (served) return served;
    const shown = JSON.stringify(name?.slice(0, 64));
    throw new NeurandError('NOT_FOUND', `model ${shown} is not served here; choose from: ${this.#names()}`);
  }

  /** For the guard: the path that requests take, without their quotas and counts. */
  async read(name: string, start: SeededStart, byteCount: number, signal: AbortSignal): Promise<Uint8Array> {
    const { source } = this.find(name);
    const bytes = new Uint8Array(byteCount);
    await readInTurns(source, source.open(start, this), bytes, signal);
    return bytes;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#byName.values()].map(({ source }) => source.close?.()));
  }

  #names(): string {
    return [...this.#byName.keys()].join(', ');
  }
}
