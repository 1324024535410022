import { availableParallelism } from 'node:os';
import { SHARE_ENV } from 'node:worker_threads';
import type { Piscina } from 'piscina';
import { NeurandError } from '../../core/error.ts';
import { packagePath } from '../../files/package-path.ts';
import type { Task, TaskRunner } from './task.ts';

/** Each worker has buffers of its own, so the default stops where an audit nears 500 MB. */
const MOST_DEFAULT_WORKERS = 4;

export function defaultWorkerCount(): number {
  return Math.min(availableParallelism(), MOST_DEFAULT_WORKERS);
}

async function startPool(workers: number): Promise<Piscina> {
  const { Piscina } = await import('piscina');
  return new Piscina({
    filename: packagePath('dist/src/audit/tasks/run-task.js'),
    name: 'runTask',
    minThreads: 0,
    maxThreads: workers,
    // A worker's tables and compiled code are worth keeping while a slow pipe fills the next task.
    idleTimeout: Infinity,
    recordTiming: false,
    // Flags such as --input-type are meant for the host program, and stop a worker from starting.
    execArgv: [],
    // tfjs-node reads its settings from the real environment, and a worker has only a copy by default.
    env: SHARE_ENV,
  });
}

/** Threads start as tasks need them, and an idle one does not keep the process alive. */
export function createWorkerPool(workers: number = defaultWorkerCount()): TaskRunner {
  let pool: Promise<Piscina> | undefined;
  let stopped: Error | undefined;

  async function stop(reason: Error): Promise<void> {
    stopped ??= reason;
    await (await pool)?.destroy();
  }

  return {
    concurrency: workers,
    async run(task: Task): Promise<unknown> {
      if (stopped) throw stopped;
      // A worker that dies between tasks, or as it starts, must fail the audit and not crash the process.
      pool ??= startPool(workers).then((started) => started.on('error', stop));
      return (await pool).run(task).catch((error) => Promise.reject(stopped ?? error));
    },
    close: (): Promise<void> => stop(new NeurandError('CANCELLED', 'the worker pool is closed')),
  };
}
