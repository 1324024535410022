import {
  checkOptionNames,
  type Seed,
  type SeedOptions,
  toPosition,
  toSeedBytes,
  toSeededStart,
} from '../core/arguments.ts';
import { checkOneArgument } from '../core/draws/extra-arguments.ts';
import { invalidArgument } from '../core/error.ts';
import type { ModelInfo } from '../wire/contract.ts';
import { ByteReader } from './byte-reader.ts';
import { type Draws, drawsFrom } from './draws.ts';
import { seedKey, spawnKey } from './keys.ts';
import { loadModel, type Model } from './model.ts';

export interface GeneratorOptions extends SeedOptions {
  /** The name of a shipped model, or the path of a model folder. */
  model?: string;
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
}

function generatorFor(model: Model, key: Uint8Array): SeededGenerator {
  const reader = new ByteReader(model.network(key));
  return Object.assign(drawsFrom(reader), {
    model: model.info,
    tell: (): bigint => reader.position,
    seek: (offset: number | bigint): void => reader.seek(toPosition('offset', offset)),
    spawn(label: Seed, second?: unknown, third?: unknown): SeededGenerator {
      checkOneArgument('spawn(label)', label, second, third);
      return generatorFor(model, spawnKey(key, toSeedBytes('label', label)));
    },
  });
}

export async function createGenerator(options: GeneratorOptions): Promise<SeededGenerator> {
  checkOptionNames(options, ['seed', 'seedHex', 'offset', 'model']);
  const start = toSeededStart(options);
  if (start === undefined) throw invalidArgument('seed', 'given; for unseeded bytes, import randomBytes');
  const generator = generatorFor(loadModel(options.model), seedKey(start.seed));
  generator.seek(start.offset);
  return generator;
}
