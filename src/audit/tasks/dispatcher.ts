import { sum } from '../../math/numbers.ts';
import { createInlineRunner } from './inline-runner.ts';
import type { Resident, Task, TaskHints, TaskRunner } from './task.ts';
import { TravellingState } from './travelling-state.ts';

/** Sends one audit's tasks to a runner, and counts them for the progress bar. */
export class Dispatcher {
  readonly #runner: TaskRunner;
  readonly #here: TaskRunner = createInlineRunner();
  /** The share that is done of each unfinished task. */
  readonly #partlyDone: Map<Task, number> = new Map();
  readonly #residents: Resident[] = [];
  #onWork: ((finished: number) => void) | undefined;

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
    const result = (isQuick ? this.#here : this.#runner).run(task).finally(() => {
      this.#partlyDone.delete(task);
      this.#onWork?.(1);
    });
    // A stage awaits its tasks in order, so one may fail before anything listens to it.
    result.catch(() => {});
    return result;
  }

  keep(stage: string, setup: unknown): Resident {
    const resident = this.#runner.keep?.(stage, setup) ?? new TravellingState(this.#runner, stage, setup);
    this.#residents.push(resident);
    return resident;
  }

  /** Frees the kept states, since the runner may go on to other audits. */
  close(): void {
    for (const resident of this.#residents.splice(0)) resident.release();
  }

  /** From now on, reports the share of the tasks that are done. */
  watch(onShare: (share: number) => void): void {
    let done = 0;
    let shown = 0;
    this.#onWork = (finished): void => {
      done += finished;
      // A stage may send more tasks as others end, which must not turn the bar back.
      shown = Math.max(shown, (done + sum([...this.#partlyDone.values()])) / (done + this.#partlyDone.size));
      onShare(shown);
    };
    onShare(0);
  }
}
