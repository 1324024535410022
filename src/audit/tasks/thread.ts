// A worker thread that is sent requests in order. Pools of interchangeable threads cannot keep a state on one of them.
import { Worker } from 'node:worker_threads';
import { packagePath } from '../../files/package-path.ts';
import type { Letter, Task } from './task.ts';

export type Request =
  | { task: Task }
  | { state: number; stage: string; setup: unknown }
  | { state: number; letter: Letter }
  | { released: number };

export type Response = { id: number } & ({ result: unknown } | { error: unknown });

function buffersIn(value: unknown): ArrayBufferLike[] {
  if (ArrayBuffer.isView(value)) return [value.buffer];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(buffersIn) : [];
}

/** What to hand over uncopied with a request, or with its result. */
export function movedBuffers(request: Request, sent: unknown): ArrayBuffer[] {
  if (!('task' in request && request.task.movesBuffers)) return [];
  return [...new Set(buffersIn(sent))].filter((buffer) => buffer instanceof ArrayBuffer);
}

export class Thread {
  readonly #worker: Worker;
  readonly #awaited: Map<number, { resolve(result: unknown): void; reject(error: unknown): void }> = new Map();
  #serial: number = 0;
  #stopped: Error | undefined;

  constructor(onDeath: (reason: Error) => void) {
    this.#worker = new Worker(packagePath('dist/src/audit/tasks/thread-main.js'), {
      // Flags such as --input-type are meant for the host program, and stop a worker from starting.
      execArgv: [],
    })
      .on('message', (response: Response) => this.#settle(response))
      .on('error', onDeath)
      .on('exit', (code) => this.#stopped ?? onDeath(new Error(`a worker thread exited with code ${code}`)));
  }

  ask(request: Request): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#stopped) throw this.#stopped;
      const id = this.#serial++;
      this.#worker.postMessage({ id, request }, movedBuffers(request, request));
      this.#awaited.set(id, { resolve, reject });
      this.#worker.ref();
    });
  }

  async stop(reason: Error): Promise<void> {
    this.#stopped ??= reason;
    for (const id of [...this.#awaited.keys()]) this.#settle({ id, error: this.#stopped });
    await this.#worker.terminate();
  }

  #settle(response: Response): void {
    const awaited = this.#awaited.get(response.id);
    this.#awaited.delete(response.id);
    // An idle thread does not keep the process alive.
    if (this.#awaited.size === 0 && !this.#stopped) this.#worker.unref();
    if ('error' in response) awaited?.reject(response.error);
    else awaited?.resolve(response.result);
  }
}
