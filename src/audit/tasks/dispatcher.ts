import { setImmediate as nextTurn } from 'node:timers/promises';
import { runTask, type Task, type TaskRunner } from './task.ts';

export interface TaskHints {
  /** The task takes less time than a worker takes to start, so the calling thread runs it. */
  isQuick?: boolean;
  /** For a long task: is handed a function to call with the share of the task that is done. */
  follow?(onShare: (share: number) => void): void;
}

/** Sends one audit's tasks to a runner, and counts them for the progress bar. */
export class Dispatcher {
  readonly #runner: TaskRunner;
  #waiting: number = 0;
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
    this.#waiting++;
    this.#partlyDone.set(task, 0);
    follow?.((share) => {
      if (share <= (this.#partlyDone.get(task) ?? 1)) return;
      this.#partlyDone.set(task, share);
      this.#onWork?.(0);
    });
    const result = (isQuick ? this.#runHere(task) : this.#runner.run(task)).finally(() => {
      this.#waiting--;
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
      onShare([...this.#partlyDone.values()].reduce((sum, share) => sum + share, done) / (done + this.#waiting));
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
