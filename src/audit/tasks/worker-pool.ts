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
  readonly #threads: Set<Thread> = new Set();
  readonly #idle: { thread: Thread; group: Task['group'] }[] = [];
  /** Kept states have threads of their own, which no long task holds up and which are never replaced. */
  readonly #keepers: Thread[] = [];
  readonly #waiting: (() => void)[] = [];
  #running: number = 0;
  #statesKept: number = 0;
  #stopped: Error | undefined;

  constructor(workers: number) {
    this.concurrency = workers;
  }

  async run(task: Task): Promise<unknown> {
    if (this.#running < this.concurrency) this.#running++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      const thread = await this.#threadFor(task);
      return await thread.ask({ task }).finally(() => this.#idle.push({ thread, group: task.group }));
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#running--;
    }
  }

  keep(stage: string, setup: unknown): Resident {
    const state = this.#statesKept++;
    const place = state % this.concurrency;
    this.#keepers[place] ??= this.#startThread();
    const thread = this.#keepers[place];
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

  /** A thread's garbage and WebAssembly memory are sure to be freed only when it ends. */
  async #threadFor({ group }: Task): Promise<Thread> {
    const [idle] = this.#idle.splice(
      this.#idle.findLastIndex((each) => each.group === group),
      1,
    );
    if (idle && idle.group === group) return idle.thread;
    if (idle) {
      await idle.thread.stop(new NeurandError('CANCELLED', 'the thread was replaced'));
      this.#threads.delete(idle.thread);
    }
    return this.#startThread();
  }

  #startThread(): Thread {
    if (this.#stopped) throw this.#stopped;
    // A worker that dies between tasks, or as it starts, must fail the audit and not crash the process.
    const thread = new Thread((reason) => this.#stop(reason));
    this.#threads.add(thread);
    return thread;
  }

  async #stop(reason: Error): Promise<void> {
    this.#stopped ??= reason;
    await Promise.all([...this.#threads].map((thread) => thread.stop(reason)));
  }
}

/** Threads start as work needs them, and an idle one does not keep the process alive. */
export function createWorkerPool(workers: number = defaultWorkerCount()): TaskRunner {
  return new WorkerPool(workers);
}
