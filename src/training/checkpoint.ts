import { existsSync, readFileSync, rmSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import * as tf from '@tensorflow/tfjs-core';
import { NeurandError } from '../core/error.ts';
import { fromCheckedJson, toCheckedJson } from '../files/checksum.ts';
import { writeAtomically } from '../files/write-atomically.ts';
import type { Metrics } from './recipe.ts';

export interface Progress {
  step: number;
  /** One row for each checkpoint so far. */
  log: Metrics[];
}

type Settings = Record<string, unknown>;

interface Saved extends Progress {
  settings: Settings;
  /** Each variable's float32 values, in base64. */
  state: string[];
}

/** Such as `seed "1" (now "0")`. Another recipe differs in everything, so it is named alone. */
function differences(saved: Settings, wanted: Settings): string[] {
  const names = Object.keys({ ...saved, ...wanted }).filter((name) => !isDeepStrictEqual(saved[name], wanted[name]));
  const show = (value: unknown): string => JSON.stringify(value) ?? 'none';
  return (names.includes('recipe') ? ['recipe'] : names).map(
    (name) => `${name} ${show(saved[name])} (now ${show(wanted[name])})`,
  );
}

/** The file from which a stopped run resumes. It serves only a run with the `settings` that wrote it. */
export class Checkpoint {
  readonly #path: string;
  readonly #settings: Settings;
  readonly #state: tf.Variable[];
  /** The file as this run last read or wrote it. */
  #text: string | undefined;

  constructor(path: string, settings: Settings, state: tf.Variable[]) {
    this.#path = path;
    this.#settings = settings;
    this.#state = state;
    this.#text = this.#read();
  }

  /** Whether another process has written or removed the file. */
  get isDisturbed(): boolean {
    return this.#read() !== this.#text;
  }

  /** Loads the state from the file, if there is one. */
  restore(): Progress {
    if (this.#text === undefined) return { step: 0, log: [] };
    const { step, log, state } = this.#parse(this.#text);
    tf.tidy(() => {
      for (const [index, variable] of this.#state.entries()) {
        const bytes = new Uint8Array(Buffer.from(state[index] ?? '', 'base64'));
        if (bytes.length !== Float32Array.BYTES_PER_ELEMENT * variable.size) throw this.#refusal('has the wrong shape');
        variable.assign(tf.tensor(new Float32Array(bytes.buffer), variable.shape));
      }
    });
    return { step, log };
  }

  save(progress: Progress): void {
    const state = this.#state.map((variable) =>
      Buffer.from(new Float32Array(variable.dataSync()).buffer).toString('base64'),
    );
    this.#text = toCheckedJson({ settings: this.#settings, ...progress, state } satisfies Saved);
    writeAtomically(this.#path, this.#text);
  }

  remove(): void {
    rmSync(this.#path, { force: true });
  }

  #read(): string | undefined {
    return existsSync(this.#path) ? readFileSync(this.#path, 'utf8') : undefined;
  }

  #parse(text: string): Saved {
    const saved = fromCheckedJson<Saved>(text);
    if (!saved) throw this.#refusal("is damaged, or is another program's");
    const changed = differences(saved.settings, this.#settings);
    if (changed.length > 0) throw this.#refusal(`belongs to a run with other settings: ${changed.join(', ')}`);
    return saved;
  }

  #refusal(reason: string): NeurandError {
    const remedy = 'to start afresh, choose another folder or delete it';
    return new NeurandError('INVALID_MODEL', `${this.#path} ${reason}; ${remedy}`);
  }
}
