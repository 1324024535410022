/** Runs one job at a time. Owners take turns, so one with many jobs gets no more than one with few. */
export class Turns {
  /** In the order in which they are served. */
  readonly #waiting: Map<object, (() => void)[]> = new Map();
  #isBusy: boolean = false;

  async take<Result>(owner: object, signal: AbortSignal, job: () => Promise<Result>): Promise<Result> {
    if (this.#isBusy) await new Promise<void>((wake) => this.#enqueue(owner, wake));
    this.#isBusy = true;
    try {
      signal.throwIfAborted();
      return await job();
    } finally {
      this.#wakeNext();
    }
  }

  #enqueue(owner: object, wake: () => void): void {
    const queue = this.#waiting.get(owner);
    if (queue) queue.push(wake);
    else this.#waiting.set(owner, [wake]);
  }

  #wakeNext(): void {
    for (const [owner, queue] of this.#waiting) {
      this.#waiting.delete(owner);
      queue.shift()?.();
      if (queue.length > 0) this.#waiting.set(owner, queue);
      return;
    }
    this.#isBusy = false;
  }
}
