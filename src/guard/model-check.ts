// The guard's first layer: a model's start-up checks, and the check that it goes on serving the same bytes.

import { createHealthTests } from '../battery/sp800-90b/health/registry.ts';
import type { SeededStart } from '../core/arguments.ts';
import { NeurandError } from '../core/error.ts';
import { checkKnownAnswers } from '../generator/known-answers.ts';
import type { Model } from '../generator/model.ts';
import { createSeededReader } from '../generator/readers.ts';
import type { GuardOptions } from './interface.ts';

/** Fixed, so that a model which passes once passes at every start. */
const START: SeededStart = { seed: Buffer.from('start-up check'), offset: 0n };
const FALSE_ALARM_BUDGET: number = 2 ** -40;
/** SP 800-90B asks for 1,024 samples. A fast model gets enough to fill its kernel's buffer. */
const SIZES = { fast: { tested: 2 ** 15, rechecked: 2 ** 15 }, slow: { tested: 2 ** 12, rechecked: 2 ** 8 } };

export class ModelCheck {
  readonly #model: Model;
  readonly #readServed: GuardOptions['readServed'];
  /** What the network made just after it had met its known answers. */
  #expected: Buffer | undefined;

  constructor(model: Model, readServed?: GuardOptions['readServed']) {
    this.#model = model;
    this.#readServed = readServed;
  }

  /** Resolves to the reason why the model must not be served, if there is one. */
  async atStart(): Promise<string | undefined> {
    const { tested, rechecked } = SIZES[this.#model.architecture.isSlow ? 'slow' : 'fast'];
    try {
      checkKnownAnswers(this.#model);
    } catch (error) {
      // A failure to run, such as a lack of memory, is no finding against the weights.
      if (!(error instanceof NeurandError && error.code === 'INVALID_MODEL')) throw error;
      return `it failed its known-answer test: ${error.message}`;
    }
    const samples = this.#read(tested);
    for (const test of createHealthTests(256)) {
      test.push(samples);
      const { status, title, summary } = test.judge({ minEntropy: 8, falseAlarmBudget: FALSE_ALARM_BUDGET });
      if (status === 'fail') return `it failed SP 800-90B's ${title.toLowerCase()} test. ${summary.slice(0, -1)}`;
    }
    this.#expected ??= samples.subarray(0, rechecked);
    return this.again();
  }

  /** Finds damage to the serving instance's weights or kernel, which no other copy of the model would show. */
  async again(): Promise<string | undefined> {
    if (!this.#expected) return undefined;
    const count = this.#expected.length;
    const served = (await this.#readServed?.(this.#model.info.name, START, count)) ?? this.#read(count);
    return this.#expected.equals(served) ? undefined : 'the instance that serves it no longer gives its known answers';
  }

  #read(count: number): Buffer {
    return createSeededReader(this.#model.network, START).randomBytes(count);
  }
}
