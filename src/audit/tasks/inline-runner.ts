import { setImmediate as nextTurn } from 'node:timers/promises';
import { keepHere, runTask } from './run-task.ts';
import type { Task, TaskRunner } from './task.ts';

/** Works on the calling thread, one task a turn of the event loop, so that the caller's own work goes on between them. */
export function createInlineRunner(): TaskRunner {
  let lastTurn: Promise<void> = Promise.resolve();
  return {
    concurrency: 1,
    async run(task: Task): Promise<unknown> {
      lastTurn = lastTurn.then(() => nextTurn());
      await lastTurn;
      return runTask(task);
    },
    keep: keepHere,
    async close(): Promise<void> {},
  };
}
