import type { Piscina } from 'piscina';
import { packagePath } from '../package-path.ts';

const IDLE_MS = 60_000;

/** Runs one exported function on a thread of its own, which starts when it is needed and ends when it is idle. */
export class LazyWorker<Input, Output> {
  readonly #file: string;
  readonly #exportName: string;
  readonly #workerData: unknown;
  #pool: Promise<Piscina> | undefined;

  /** `file` is a path inside dist/src. */
  constructor(file: string, exportName: string, workerData?: unknown) {
    this.#workerData = workerData;
    this.#file = file;
    this.#exportName = exportName;
  }

  async run(input: Input): Promise<Output> {
    this.#pool ??= this.#start();
    return (await this.#pool).run(input);
  }

  async close(): Promise<void> {
    await (await this.#pool)?.destroy();
  }

  async #start(): Promise<Piscina> {
    const { Piscina } = await import('piscina');
    const filename = packagePath('dist/src', this.#file);
    return new Piscina({
      filename,
      name: this.#exportName,
      workerData: this.#workerData,
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: IDLE_MS,
    });
  }
}
