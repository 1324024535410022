import type { Piscina } from 'piscina';
import { packagePath } from '../files/package-path.ts';

const IDLE_MS = 60_000;

/** Runs a module's functions on a thread of their own, which starts when it is needed and ends when it is idle. */
export class LazyWorker<Exports extends { [Name in keyof Exports]: (input: never) => unknown }> {
  readonly #file: string;
  readonly #workerData: unknown;
  #pool: Promise<Piscina> | undefined;

  /** `file` is a path inside dist/src. */
  constructor(file: string, workerData?: unknown) {
    this.#file = file;
    this.#workerData = workerData;
  }

  async run<Name extends keyof Exports & string>(
    name: Name,
    input: Parameters<Exports[Name]>[0],
  ): Promise<ReturnType<Exports[Name]>> {
    this.#pool ??= this.#start();
    return (await this.#pool).run(input, { name });
  }

  async close(): Promise<void> {
    await (await this.#pool)?.destroy();
  }

  async #start(): Promise<Piscina> {
    const { Piscina } = await import('piscina');
    const filename = packagePath('dist/src', this.#file);
    return new Piscina({ filename, workerData: this.#workerData, minThreads: 0, maxThreads: 1, idleTimeout: IDLE_MS });
  }
}
