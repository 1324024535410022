import type { Letter, Resident, TaskRunner, TurnResult } from './task.ts';

interface Waiting {
  letter: Letter;
  resolve(reply: unknown): void;
  reject(error: unknown): void;
}

/**
 * A kept state for runners whose workers come and go. Each turn takes the saved state and the waiting letters to any
 * worker, and brings the new state back. So a turn is an ordinary task, which is run again if its worker is lost.
 */
export class TravellingState implements Resident {
  readonly #runner: TaskRunner;
  readonly #stage: string;
  readonly #setup: unknown;
  readonly #waiting: Waiting[] = [];
  /** The state after every turn that was begun. A failed turn fails all later ones. */
  #saved: Promise<unknown> = Promise.resolve();

  constructor(runner: TaskRunner, stage: string, setup: unknown) {
    this.#runner = runner;
    this.#stage = stage;
    this.#setup = setup;
  }

  send(letter: Letter): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#waiting.push({ letter, resolve, reject }) > 1) return;
      this.#saved = this.#takeTurn(this.#saved);
      this.#saved.catch(() => {});
    });
  }

  release(): void {}

  async #takeTurn(before: Promise<unknown>): Promise<unknown> {
    await Promise.allSettled([before]);
    const taken = this.#waiting.splice(0);
    try {
      const letters = taken.map(({ letter }) => letter);
      const task = { stage: this.#stage, input: this.#setup, turn: { saved: await before, letters } };
      const { replies, saved } = (await this.#runner.run(task)) as TurnResult;
      for (const [index, { resolve }] of taken.entries()) resolve(replies[index]);
      return saved;
    } catch (error) {
      for (const { reject } of taken) reject(error);
      throw error;
    }
  }
}
