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
import { BitPacker } from '../../../sources/bit-packer.ts';
import type { Symbols } from '../../../sources/samples.ts';
import { judge, LEAST_TRIALS, notApplicable } from '../../check.ts';
import type { Answer, Question, StageContext, StageRun, StageWork } from '../stage.ts';
import { type Batch, BatchCutter, testBatch } from './batches.ts';
import { Results, type Sp80022Row } from './results.ts';
import { EveryBatch, type Selection, SpreadBatches, type Tester } from './selections.ts';
import { BitCounts, WHOLE_INPUT_CHECKS } from './whole-input.ts';

const DEFAULT_SEQUENCE_BITS = 1_000_000;
/** The shortest that the standard recommends for any test. */
const LEAST_SEQUENCE_BITS = 100;
/** Of the default length, as many as NIST's own evaluations use. */
const SPREAD_SEQUENCES = 1000;

export interface Options {
  /** The length of an SP 800-22 sequence. */
  sequenceBits?: number;
  /**
   * False tests 1,000 sequences spread over a long input. That is the default, unless `only` names the stage, the
   * effort is `full`, or the sequences have another length.
   */
  everySequence?: boolean;
  /** The block and pattern lengths of SP 800-22's tests. */
  parameters?: Partial<Sp80022Parameters>;
  /** Keeps every sequence's p-values in the report. */
  pValues?: boolean;
}

export interface Sp80022Section {
  sequences: number;
  sequenceBits: number;
  /** The bits that are in no tested sequence. The whole-input checks still count them. */
  unusedBits: number;
  parameters: Sp80022Parameters;
  rows: Sp80022Row[];
}

export interface Sections {
  sp80022?: Sp80022Section;
}

type Context = StageContext<Options>;

class SequenceRun implements StageRun<Sections>, Tester {
  readonly #context: Context;
  readonly #sequenceBits: number;
  readonly #parameters: Sp80022Parameters;
  readonly #packer: BitPacker;
  readonly #cutter: BatchCutter;
  readonly #selection: Selection;
  readonly #bitCounts: BitCounts = new BitCounts();

  constructor(context: Context) {
    const { options, isNamed, description } = context;
    const { sequenceBits = DEFAULT_SEQUENCE_BITS, effort } = options;
    const { everySequence = isNamed || effort === 'full' || sequenceBits !== DEFAULT_SEQUENCE_BITS } = options;
    this.#context = context;
    this.#sequenceBits = sequenceBits;
    this.#parameters = resolveParameters(options.parameters);
    this.#packer = new BitPacker(description);
    this.#cutter = new BatchCutter(sequenceBits);
    const spreadBatches = Math.ceil(SPREAD_SEQUENCES * Math.min(1, DEFAULT_SEQUENCE_BITS / sequenceBits));
    this.#selection = everySequence ? new EveryBatch(this) : new SpreadBatches(this, spreadBatches);
  }

  get concurrency(): number {
    return this.#context.concurrency;
  }

  test(batch: Batch, isQuick: boolean = false): Promise<SequenceResult[]> {
    return this.#context.run({ ...batch, parameters: this.#parameters }, { isQuick, movesBuffers: true });
  }

  emptyResults(sequenceBits: number = this.#sequenceBits): Results {
    const { rows } = createBattery(sequenceBits, { parameters: this.#parameters });
    return new Results(rows, sequenceBits, this.#context.options.pValues === true);
  }

  push(symbols: Symbols): Promise<unknown> {
    const bytes = this.#packer.pack(symbols);
    this.#bitCounts.push(bytes);
    return Promise.all(Array.from(this.#cutter.push(bytes), (batch) => this.#selection.add(batch)));
  }

  async answer({ samples, budget, kind }: Question): Promise<Answer<Sections>> {
    const { bitsPerSample } = this.#context.description;
    const bitCounts = this.#bitCounts.followedBy(this.#packer.leftoverBits, this.#packer.leftoverBitCount);
    const results = await this.#results(kind, bitCounts.bits);
    const { sequences, sequenceBits } = results;
    const wholeInput = Object.entries(WHOLE_INPUT_CHECKS);
    const terms = { budget: budget / (wholeInput.length + TEST_NAMES.length), samples };
    const samplesNeeded = Math.ceil(LEAST_TRIALS / bitsPerSample);
    const unusedBits = bitCounts.bits - sequences * sequenceBits;
    return {
      checks: [
        ...wholeInput.map(([name, look]) => judge(look(bitCounts), { ...terms, name, samplesNeeded })),
        ...results.checks({ ...terms, bitsPerSample, sequenceBits: this.#sequenceBits }),
      ],
      sections: {
        sp80022: { sequences, sequenceBits, unusedBits, parameters: this.#parameters, rows: results.rows() },
      },
      samplesRead: Math.floor((sequences * sequenceBits) / bitsPerSample),
    };
  }

  /** The batch that is still filling counts only if it is all that there is, or all that there will be. */
  async #results(kind: Question['kind'], bits: number): Promise<Results> {
    const unfilled = this.#cutter.finish(this.#packer.leftoverBits, this.#packer.leftoverBitCount);
    if (this.#cutter.hasCut) {
      if (kind === 'last' && unfilled.sequences > 0) await this.#selection.add(unfilled);
      return this.#selection.results(kind);
    }
    const results = this.emptyResults(unfilled.sequenceBits);
    results.add(await this.test(unfilled, bits <= DEFAULT_SEQUENCE_BITS));
    return results;
  }
}

function start(context: Context): StageRun<Sections> {
  const { alphabetSize, bitsPerSample } = context.description;
  if (alphabetSize === 2 ** bitsPerSample) return new SequenceRun(context);
  return {
    push(): void {},
    async answer({ budget }: Question): Promise<Answer<Sections>> {
      const check = notApplicable('SP 800-22', budget, `${alphabetSize} values do not fill whole bits`);
      return { checks: [check], sections: {}, samplesRead: 0 };
    },
  };
}

function checkOptions({ sequenceBits = DEFAULT_SEQUENCE_BITS, parameters }: Options): void {
  checkInteger('sequenceBits', sequenceBits, LEAST_SEQUENCE_BITS, MAX_SEQUENCE_BITS);
  resolveParameters(parameters);
}

export const work: StageWork<Options, Sections> = { checkOptions, start, runTask: testBatch };
