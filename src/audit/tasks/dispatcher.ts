import { setImmediate as nextTurn } from 'node:timers/promises';
import { sum } from '../../math/numbers.ts';
import { runTask } from './run-task.ts';
import type { Task, TaskHints, TaskRunner } from './task.ts';

/** Sends one audit's tasks to a runner, and counts them for the progress bar. */
export class Dispatcher {
  readonly #runner: TaskRunner;
  /** The share that is done of each unfinished task. */
  readonly #partlyDone: Map<Task, number> = new Map();
  #onWork: ((finished: number) => void) | undefined;
  #lastTurn: Promise<void> = Promise.resolve();

  constructor(runner: TaskRunner) {
    this.#runner = runner;
  }

  get concurrency(): number {
    return this.#runner.concurrency;
  }

  run(task: Task, { isQuick, follow }: TaskHints = {}): Promise<unknown> {
    this.#partlyDone.set(task, 0);
    follow?.((share) => {
      if (share <= (this.#partlyDone.get(task) ?? 1)) return;
      this.#partlyDone.set(task, share);
      this.#onWork?.(0);
    });
    const result = (isQuick ? this.#runHere(task) : this.#runner.run(task)).finally(() => {
      this.#partlyDone.delete(task);
      this.#onWork?.(1);
    });
    // A stage awaits its tasks in order, so one may fail before anything listens to it.
    result.catch(() => {});
    return result;
  }

  /** From now on, reports the share of the tasks that are done. */
  watch(onShare: (share: number) => void): void {
    let done = 0;
    this.#onWork = (finished): void => {
      done += finished;
      onShare((done + sum([...this.#partlyDone.values()])) / (done + this.#partlyDone.size));
    };
    onShare(0);
  }

  /** One task a turn of the event loop, so that the caller's own work goes on between them. */
  async #runHere(task: Task): Promise<unknown> {
    this.#lastTurn = this.#lastTurn.then(() => nextTurn());
    await this.#lastTurn;
    return runTask(task);
  }
}
