// Which batches of sequences are tested, and when: all of them as they come, or some that are spread over the input.
import type { SequenceResult } from '../../../battery/sp800-22/index.ts';
import type { Question } from '../stage.ts';
import type { Batch } from './batches.ts';
import type { Results } from './results.ts';
import { Spread } from './spread.ts';

const BATCHES_AHEAD_PER_WORKER = 4;
/** Glances go by these first batches. The rest wait, since most would be displaced before the input ends. */
const OPENING_BATCHES = 100;

export interface Tester {
  readonly concurrency: number;
  test(batch: Batch): Promise<SequenceResult[]>;
  emptyResults(): Results;
}

export interface Selection {
  /** The batch's bytes are only lent. Reading waits for the promise. */
  add(batch: Batch): Promise<void> | undefined;
  results(kind: Question['kind']): Promise<Results>;
}

export class EveryBatch implements Selection {
  readonly #tester: Tester;
  readonly #results: Results;
  #tallied: Promise<void> = Promise.resolve();

  constructor(tester: Tester) {
    this.#tester = tester;
    this.#results = tester.emptyResults();
  }

  /** Tallied in order, so that the report does not depend on which worker finished first. */
  add(batch: Batch): Promise<void> {
    const testing = this.#tester.test({ ...batch, bytes: new Uint8Array(batch.bytes) });
    this.#tallied = this.#tallied.then(async () => this.#results.add(await testing));
    return this.#tallied;
  }

  async results(): Promise<Results> {
    await this.#tallied;
    return this.#results;
  }
}

/** A batch gives way to its results once it is sent to a worker. */
interface Slot {
  batch?: Batch;
  tested?: Promise<SequenceResult[]>;
}

export class SpreadBatches implements Selection {
  readonly #tester: Tester;
  readonly #spread: Spread<Slot>;
  readonly #opening: Slot[] = [];

  constructor(tester: Tester, batches: number) {
    this.#tester = tester;
    this.#spread = new Spread(batches);
  }

  add(batch: Batch): undefined {
    this.#spread.offer((displaced) => {
      const spare = displaced?.batch?.bytes;
      const bytes = spare?.length === batch.bytes.length ? spare : new Uint8Array(batch.bytes.length);
      bytes.set(batch.bytes);
      const slot = { batch: { ...batch, bytes } };
      if (this.#opening.length < OPENING_BATCHES) {
        this.#opening.push(slot);
        this.#send(slot);
      }
      return slot;
    });
  }

  async results(kind: Question['kind']): Promise<Results> {
    const slots = kind === 'glance' ? this.#opening : this.#spread.items;
    const results = this.#tester.emptyResults();
    for (const [index, slot] of slots.entries()) {
      const ahead = slots.slice(index, index + BATCHES_AHEAD_PER_WORKER * this.#tester.concurrency);
      for (const next of ahead) this.#send(next);
      results.add(await this.#send(slot));
    }
    return results;
  }

  #send(slot: Slot): Promise<SequenceResult[]> {
    slot.tested ??= this.#tester.test(slot.batch as Batch);
    slot.batch = undefined;
    return slot.tested;
  }
}
