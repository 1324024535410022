import { parsePosition } from '../core/arguments.ts';
import { fromHex, toHex } from '../core/encodings.ts';
import { invalidArgument } from '../core/error.ts';
import type { RunnableModel } from './embedded-models.ts';
import { KEY_BYTES } from './keys.ts';

const FORMAT_VERSION = 1;

/** All that a seeded generator is, in a form that fits JSON. Whoever holds it can replay the stream, as with the seed. */
export interface SavedState {
  formatVersion: number;
  /** A shipped model's name, or the absolute path of a model folder. */
  model: string;
  weightsSha256: string;
  /** In hex. It stands for the seed and the labels of every `spawn` since. */
  key: string;
  /** In decimal, since it can pass 2^53. */
  position: string;
}

export function toSavedState({ locator, info }: RunnableModel, key: Uint8Array, position: bigint): SavedState {
  const { weightsSha256 } = info;
  return { formatVersion: FORMAT_VERSION, model: locator, weightsSha256, key: toHex(key), position: String(position) };
}

export function readSavedState(state: SavedState): { key: Uint8Array; position: bigint } {
  if (typeof state !== 'object' || state === null) throw invalidArgument('state', 'the object that save() returned');
  if (state.formatVersion !== FORMAT_VERSION) {
    const expected = `${FORMAT_VERSION}, which this release reads`;
    throw invalidArgument('state.formatVersion', expected, state.formatVersion ?? null);
  }
  for (const field of ['model', 'weightsSha256', 'key', 'position'] as const) {
    if (typeof state[field] !== 'string') throw invalidArgument(`state.${field}`, 'text, as save() wrote it');
  }
  if (state.key.length !== 2 * KEY_BYTES || /[^\da-f]/i.test(state.key)) {
    throw invalidArgument('state.key', `${2 * KEY_BYTES} hex digits`);
  }
  return { key: fromHex(state.key), position: parsePosition('state.position', state.position) };
}
