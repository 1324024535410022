/** Lets messages through in order, while together they fit a limit. One that exceeds it goes alone. */
export class ByteBudget {
  readonly #limit: number;
  #used: number = 0;
  #line: Promise<unknown> = Promise.resolve();
  #onRelease: (() => void) | undefined;

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** `make` is called only at the head of the line, so that those waiting behind take no memory. */
  async hold<Result>(make: () => Buffer, use: (message: Buffer) => Promise<Result>): Promise<Result> {
    const admitted = this.#line.then(() => this.#admit(make()));
    this.#line = admitted.catch(() => {}).then(() => {});
    const message = await admitted;
    try {
      return await use(message);
    } finally {
      this.#used -= message.length;
      this.#onRelease?.();
    }
  }

  async #admit(message: Buffer): Promise<Buffer> {
    while (this.#used > 0 && this.#used + message.length > this.#limit) {
      await new Promise<void>((resolve) => {
        this.#onRelease = resolve;
      });
    }
    this.#used += message.length;
    return message;
  }
}
