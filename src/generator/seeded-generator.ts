import {
  checkOptionNames,
  type Seed,
  type SeedOptions,
  toPosition,
  toSeedBytes,
  toSeededStart,
} from '../core/arguments.ts';
import { checkOneArgument } from '../core/draws/extra-arguments.ts';
import { invalidArgument, NeurandError } from '../core/error.ts';
import type { ModelInfo } from '../wire/contract.ts';
import { ByteReader } from './byte-reader.ts';
import { type Draws, drawsFrom } from './draws.ts';
import { DEFAULT_MODEL, embeddedModel, type RunnableModel } from './embedded-models.ts';
import { seedKey, spawnKey } from './keys.ts';
import { readSavedState, type SavedState, toSavedState } from './saved-state.ts';

export interface GeneratorOptions extends SeedOptions {
  /** The name of a shipped model, or the path of a model folder. With `state`, where its model is now. */
  model?: string;
  /** What `save` returned, in place of a seed and an offset. */
  state?: SavedState;
}

/** The bare network: the same on every machine, seekable, and unfit for secrets. */
export interface SeededGenerator extends Draws {
  readonly model: ModelInfo;
  /** The position of the next byte, which `seek` returns to. */
  tell: () => bigint;
  /** Moves to any of the stream's 2^64 bytes in constant time. */
  seek: (offset: number | bigint) => void;
  /** An independent stream, set by this one's seed and `label` but not by its position. */
  spawn: (label: Seed) => SeededGenerator;
  /** For `createGenerator({ state })`, here or in another thread, process or release. */
  save: () => SavedState;
}

function generatorFor(model: RunnableModel, key: Uint8Array): SeededGenerator {
  const reader = new ByteReader(model.network(key));
  return Object.assign(drawsFrom(reader), {
    model: model.info,
    tell: (): bigint => reader.position,
    seek: (offset: number | bigint): void => reader.seek(toPosition('offset', offset)),
    spawn(label: Seed, second?: unknown, third?: unknown): SeededGenerator {
      checkOneArgument('spawn(label)', label, second, third);
      return generatorFor(model, spawnKey(key, toSeedBytes('label', label)));
    },
    save: (): SavedState => toSavedState(model, key, reader.position),
  });
}

function startOf(options: GeneratorOptions): { key: Uint8Array; position: bigint } {
  if (options.state !== undefined) {
    const given = (['seed', 'seedHex', 'offset'] as const).find((name) => options[name] !== undefined);
    if (given) throw invalidArgument(given, 'left out when state is given');
    return readSavedState(options.state);
  }
  const start = toSeededStart(options);
  if (start === undefined) throw invalidArgument('seed', 'given; for unseeded bytes, import randomBytes');
  return { key: seedKey(start.seed), position: start.offset };
}

/** `openModel` is asked for any model that is not embedded. */
export async function openGenerator(
  options: GeneratorOptions,
  openModel: (nameOrPath: string) => Promise<RunnableModel>,
): Promise<SeededGenerator> {
  checkOptionNames(options, ['seed', 'seedHex', 'offset', 'model', 'state']);
  const { key, position } = startOf(options);
  const { model: locator = options.state?.model ?? DEFAULT_MODEL } = options;
  const savedHash = options.state?.weightsSha256;
  if (typeof locator !== 'string') throw invalidArgument('model', 'a name or the path of a model folder', locator);
  const model = embeddedModel(locator) ?? (await openModel(locator));
  const { name, weightsSha256 } = model.info;
  if (savedHash !== undefined && savedHash !== weightsSha256) {
    throw new NeurandError('MODEL_MISMATCH', `model ${name} has the weights ${weightsSha256}, not those of the state`);
  }
  const generator = generatorFor(model, key);
  generator.seek(position);
  return generator;
}
