import { availableParallelism } from 'node:os';
import { NeurandError } from '../../core/error.ts';
import type { Resident, Task, TaskRunner } from './task.ts';
import { Thread } from './thread.ts';

/** Each worker has buffers of its own, so the default stops where an audit nears 500 MB. */
const MOST_DEFAULT_WORKERS = 4;

export function defaultWorkerCount(): number {
  return Math.min(availableParallelism(), MOST_DEFAULT_WORKERS);
}

class WorkerPool implements TaskRunner {
  readonly concurrency: number;
  readonly #threads: Thread[] = [];
  /** The places of the threads that run no task, whether or not they have started. The next to be used is last. */
  readonly #free: number[];
  readonly #waiting: ((place: number) => void)[] = [];
  #statesKept: number = 0;
  #stopped: Error | undefined;

  constructor(workers: number) {
    this.concurrency = workers;
    this.#free = Array.from({ length: workers }, (_, index) => workers - 1 - index);
  }

  async run(task: Task): Promise<unknown> {
    const place = this.#free.pop() ?? (await new Promise<number>((resolve) => this.#waiting.push(resolve)));
    try {
      return await this.#threadAt(place).ask({ task });
    } finally {
      const next = this.#waiting.shift();
      if (next) next(place);
      else this.#free.push(place);
    }
  }

  keep(stage: string, setup: unknown): Resident {
    const state = this.#statesKept++;
    const thread = this.#threadAt(state % this.concurrency);
    // A thread that is lost fails the state's letters too, and those are listened to.
    thread.ask({ state, stage, setup }).catch(() => {});
    return {
      send: (letter): Promise<unknown> => thread.ask({ state, letter }),
      release: (): void => void thread.ask({ released: state }).catch(() => {}),
    };
  }

  close(): Promise<void> {
    return this.#stop(new NeurandError('CANCELLED', 'the worker pool is closed'));
  }

  #threadAt(place: number): Thread {
    if (this.#stopped) throw this.#stopped;
    // A worker that dies between tasks, or as it starts, must fail the audit and not crash the process.
    this.#threads[place] ??= new Thread((reason) => this.#stop(reason));
    return this.#threads[place];
  }

  async #stop(reason: Error): Promise<void> {
    this.#stopped ??= reason;
    await Promise.all(this.#threads.splice(0).map((thread) => thread.stop(reason)));
  }
}

/** Threads start as work needs them, and an idle one does not keep the process alive. */
export function createWorkerPool(workers: number = defaultWorkerCount()): TaskRunner {
  return new WorkerPool(workers);
}
