// The `sp800-22` stage: NIST's fifteen tests on each sequence, and two exact checks on the input as a whole.

import {
  createBattery,
  MAX_SEQUENCE_BITS,
  resolveParameters,
  type SequenceResult,
  type Sp80022Parameters,
  TEST_NAMES,
} from '../../../battery/sp800-22/index.ts';
import { checkInteger } from '../../../core/arguments.ts';
import { invalidArgument } from '../../../core/error.ts';
import { BitPacker } from '../../../sources/bit-packer.ts';
import type { Symbols } from '../../../sources/samples.ts';
import { judge, LEAST_TRIALS, notApplicable } from '../../check.ts';
import { type AuditOptions, DEFAULT_SEQUENCE_BITS } from '../../options.ts';
import { figure } from '../../wording.ts';
import type { Stage, StageContext, StageResult, StageRun } from '../stage.ts';
import { type Batch, BatchCutter, type BatchTask, testBatch } from './batches.ts';
import { Results, type Sp80022Row } from './results.ts';
import { BitCounts, WHOLE_INPUT_CHECKS } from './whole-input.ts';

/** The shortest that the standard recommends for any test. */
const LEAST_SEQUENCE_BITS = 100;
/** Their JSON stays well under the longest string that Node can hold. */
const MOST_P_VALUES = 10_000_000;
const BATCHES_AHEAD_PER_WORKER = 4;

type Context = StageContext<BatchTask, SequenceResult[]>;

export interface Sp80022Section {
  sequences: number;
  sequenceBits: number;
  /** The tail that is too short for a sequence. The whole-input checks still count it. */
  unusedBits: number;
  parameters: Sp80022Parameters;
  rows: Sp80022Row[];
}

class SequenceRun implements StageRun {
  readonly #context: Context;
  readonly #sequenceBits: number;
  readonly #parameters: Sp80022Parameters;
  readonly #packer: BitPacker;
  readonly #cutter: BatchCutter;
  readonly #bitCounts: BitCounts = new BitCounts();
  readonly #running: Promise<SequenceResult[]>[] = [];
  #results: Results;

  constructor(context: Context) {
    this.#context = context;
    this.#sequenceBits = context.options.sequenceBits ?? DEFAULT_SEQUENCE_BITS;
    this.#parameters = resolveParameters(context.options.parameters);
    this.#packer = new BitPacker(context.description);
    this.#cutter = new BatchCutter(this.#sequenceBits);
    this.#results = this.#emptyResults(this.#sequenceBits);
  }

  async push(symbols: Symbols): Promise<void> {
    const bytes = this.#packer.pack(symbols);
    for (const batch of this.#cutter.push(bytes)) {
      this.#submit(batch, false);
      await this.#collectDownTo(BATCHES_AHEAD_PER_WORKER * this.#context.concurrency);
    }
    this.#bitCounts.push(bytes);
  }

  async finish(samples: number): Promise<StageResult> {
    const { leftoverBits, leftoverBitCount } = this.#packer;
    this.#bitCounts.pushBits(leftoverBits, leftoverBitCount);
    const { bits } = this.#bitCounts;
    const last = this.#cutter.finish(leftoverBits, leftoverBitCount);
    if (last.sequenceBits < this.#sequenceBits) this.#results = this.#emptyResults(last.sequenceBits);
    if (last.sequences > 0) this.#submit(last, bits <= DEFAULT_SEQUENCE_BITS);
    await this.#collectDownTo(0);

    const { bitsPerSample } = this.#context.description;
    const wholeInput = Object.entries(WHOLE_INPUT_CHECKS);
    const terms = { budget: this.#context.budget / (wholeInput.length + TEST_NAMES.length), samples };
    const samplesNeeded = Math.ceil(LEAST_TRIALS / bitsPerSample);
    const checks = [
      ...wholeInput.map(([name, look]) => judge(look(this.#bitCounts), { ...terms, name, samplesNeeded })),
      ...this.#results.checks({ ...terms, bitsPerSample, sequenceBits: this.#sequenceBits }),
    ];
    const sp80022: Sp80022Section = {
      sequences: this.#results.sequences,
      sequenceBits: last.sequenceBits,
      unusedBits: bits - this.#results.sequences * last.sequenceBits,
      parameters: this.#parameters,
      rows: this.#results.rows(),
    };
    return { checks, sections: { sp80022 } };
  }

  #emptyResults(sequenceBits: number): Results {
    const { rows } = createBattery(sequenceBits, { parameters: this.#parameters });
    return new Results(rows, this.#context.options.pValues === true);
  }

  #submit(batch: Batch, isQuick: boolean): void {
    this.#running.push(this.#context.run({ ...batch, parameters: this.#parameters }, { isQuick }));
  }

  /** Oldest first, so that the report does not depend on which worker finished first. */
  async #collectDownTo(batches: number): Promise<void> {
    for (const running of this.#running.splice(0, this.#running.length - batches)) {
      for (const result of await running) {
        this.#results.add(result);
        if (this.#context.options.pValues && this.#results.sequences * result.pValues.length > MOST_P_VALUES) {
          throw invalidArgument('pValues', `left out when there are more than ${figure(MOST_P_VALUES)} of them`);
        }
      }
    }
  }
}

function start(context: Context): StageRun {
  const { alphabetSize, bitsPerSample } = context.description;
  if (alphabetSize === 2 ** bitsPerSample) return new SequenceRun(context);
  const check = notApplicable('SP 800-22', context.budget, `${alphabetSize} values do not fill whole bits`);
  return { push(): void {}, finish: async (): Promise<StageResult> => ({ checks: [check] }) };
}

function checkOptions({ sequenceBits = DEFAULT_SEQUENCE_BITS, parameters }: AuditOptions): void {
  checkInteger('sequenceBits', sequenceBits, LEAST_SEQUENCE_BITS, MAX_SEQUENCE_BITS);
  resolveParameters(parameters);
}

export const sp80022: Stage<BatchTask, SequenceResult[]> = { checkOptions, start, runTask: testBatch };
