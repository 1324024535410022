// The `streaming` stage: the streaming battery over the whole input. Workers count fixed segments, and the counts are
// added here in order, so the report does not depend on who counted what.
import { samplesIn } from '../../../battery/streaming/layout.ts';
import {
  type BatterySettings,
  countSegment,
  type Plan,
  planOf,
  type SegmentCounts,
} from '../../../battery/streaming/plan.ts';
import { SegmentBuffer } from '../../../battery/streaming/segment-buffer.ts';
import { copies } from '../../../battery/streaming/tests/copies.ts';
import { type StreamingLook, Totals } from '../../../battery/streaming/totals.ts';
import type { Effort } from '../../../predictors/predictor.ts';
import type { Symbols } from '../../../sources/samples.ts';
import { judge } from '../../check.ts';
import type { Answer, Question, StageContext, StageRun, StageWork, Unreached } from '../stage.ts';

const STAMINA: Record<Effort, number> = { quick: 1 / 16, standard: 1, full: 8 };
/** Each segment that is being counted takes 16 MiB here, and its counts up to 30 MB more. */
const MOST_SEGMENTS_OUT = 8;
/** Fewer samples than this are counted in less time than a worker takes to start. */
const QUICK_SAMPLES: number = 2 ** 16;

interface SegmentTask {
  settings: BatterySettings;
  symbols: Symbols;
  segmentIndex: number;
}

class StreamingRun implements StageRun {
  readonly #context: StageContext;
  readonly #settings: BatterySettings;
  readonly #plan: Plan;
  readonly #totals: Totals;
  /** The segments that workers have, oldest first. */
  readonly #out: { buffer: SegmentBuffer; counts: Promise<SegmentCounts> }[] = [];
  /** Shared memory is freed only long after it is dropped, so buffers are used again. */
  readonly #spare: SegmentBuffer[] = [];
  #filling: SegmentBuffer;
  #segmentIndex: number = 0;
  #pushes: Promise<void> = Promise.resolve();
  #latest: { samples: number; looks: StreamingLook[] } | undefined;

  constructor(context: StageContext) {
    const { alphabetSize, bitsPerSample } = context.description;
    this.#context = context;
    this.#settings = { alphabetSize, bitsPerSample, stamina: STAMINA[context.options.effort] };
    this.#plan = planOf(this.#settings);
    this.#totals = new Totals(this.#plan);
    this.#filling = new SegmentBuffer(this.#plan.layout);
  }

  push(block: Symbols): Promise<void> {
    this.#pushes = this.#pushes.then(() => this.#take(block));
    return this.#pushes;
  }

  async answer({ samples, budget }: Question): Promise<Answer> {
    if (this.#latest?.samples !== samples) this.#latest = { samples, looks: await this.#looks() };
    const { looks } = this.#latest;
    const share = budget / looks.length;
    // A copy upsets other tests too, and is the plainer news. So none may outrank it. A larger p-value is still sound.
    const least = looks.find(({ name, pValue }) => name === copies.name && pValue <= share)?.pValue ?? 0;
    const checks = looks.map(({ name, samplesNeeded, pValue, finding, cause }) =>
      judge(
        { pValue: Math.max(least, pValue), finding, cause: `${cause}: ${finding}` },
        { name, budget: share, samples, samplesNeeded },
      ),
    );
    return { checks, sections: {}, samplesRead: samples, outOfReach: this.#outOfReach(samples) };
  }

  async #take(block: Symbols): Promise<void> {
    for (let rest = this.#filling.fill(block); this.#filling.isFull; rest = this.#filling.fill(rest)) {
      this.#out.push({ buffer: this.#filling, counts: this.#countFilling() });
      this.#segmentIndex++;
      // One more than the workers can take, so that none waits for this thread.
      if (this.#out.length > Math.min(this.#context.concurrency, MOST_SEGMENTS_OUT)) await this.#addOldest();
      this.#filling = this.#spare.pop() ?? new SegmentBuffer(this.#plan.layout);
    }
  }

  #countFilling(): Promise<SegmentCounts> {
    const symbols = this.#filling.samples;
    const task: SegmentTask = { settings: this.#settings, symbols, segmentIndex: this.#segmentIndex };
    return this.#context.run(task, { movesBuffers: true, isQuick: symbols.length < QUICK_SAMPLES });
  }

  async #addOldest(): Promise<void> {
    const [{ buffer, counts }] = this.#out.splice(0, 1);
    this.#totals.add(await counts);
    buffer.clear();
    this.#spare.push(buffer);
  }

  async #looks(): Promise<StreamingLook[]> {
    const unfinished = this.#filling.samples.length > 0 ? this.#countFilling() : [];
    while (this.#out.length > 0) await this.#addOldest();
    return this.#totals.looks(await unfinished);
  }

  #outOfReach(samples: number): Unreached[] {
    return this.#plan.tests
      .flatMap(({ test }) => test.reaches ?? [])
      .map(({ kind, bytes }) => ({ kind, samplesNeeded: samplesIn(bytes, this.#plan.layout) }))
      .filter(({ samplesNeeded }) => samples < samplesNeeded);
  }
}

export const work: StageWork = {
  start: (context) => new StreamingRun(context),
  runTask: ({ settings, symbols, segmentIndex }: SegmentTask) => countSegment(planOf(settings), symbols, segmentIndex),
};
