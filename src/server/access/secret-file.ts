import { readFileSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { NeurandError } from '../../core/error.ts';

const POLL_MS = 500;

/** A file that the operator may replace while the server runs. */
export class SecretFile {
  readonly #option: string;
  readonly #path: string;
  contents: Buffer;

  constructor(option: string, path: string) {
    this.#option = option;
    this.#path = path;
    try {
      this.contents = readFileSync(path);
    } catch (error) {
      // The path is left out, since a common slip is to give the secret in its place.
      throw this.problem(`cannot be read (${(error as NodeJS.ErrnoException).code})`);
    }
  }

  problem(predicate: string): NeurandError {
    return new NeurandError('INVALID_ARGUMENT', `the file of ${this.#option} ${predicate}`);
  }

  /**
   * Reports a change once it has held still for one poll, so that half a write is never seen. It polls the contents,
   * since events miss the swapped links by which Kubernetes updates a secret.
   */
  watch(signal: AbortSignal, onChange: () => void, onLoss: (problem: NeurandError) => void): void {
    // A pipe can be read only once.
    if (!statSync(this.#path).isFile()) return;
    let reported: Buffer | undefined = this.contents;
    let seen: Buffer | undefined = this.contents;
    const timer = setInterval(async () => {
      const current = await readFile(this.#path).catch(() => undefined);
      const isNews = isDeepStrictEqual(current, seen) && !isDeepStrictEqual(current, reported);
      seen = current;
      if (!isNews) return;
      reported = current;
      if (current === undefined) return onLoss(this.problem('can no longer be read; its last contents stay in use'));
      this.contents = current;
      onChange();
    }, POLL_MS).unref();
    signal.addEventListener('abort', () => clearInterval(timer));
  }
}
