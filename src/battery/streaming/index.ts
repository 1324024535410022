// The streaming battery on one thread. The audit's `streaming` stage spreads the same parts over workers.
import type { Symbols } from '../../sources/samples.ts';
import { type BatterySettings, countSegment, type Plan, planOf } from './plan.ts';
import { SegmentBuffer } from './segment-buffer.ts';
import { type StreamingLook, Totals } from './totals.ts';

export class StreamingBattery {
  readonly #plan: Plan;
  readonly #totals: Totals;
  readonly #segment: SegmentBuffer;
  #segmentIndex: number = 0;

  constructor(settings: BatterySettings) {
    this.#plan = planOf(settings);
    this.#totals = new Totals(this.#plan);
    this.#segment = new SegmentBuffer(this.#plan.layout);
  }

  /** Takes any number of samples. It only copies them, until they complete a segment. */
  push(symbols: Symbols): void {
    for (let rest = this.#segment.fill(symbols); this.#segment.isFull; rest = this.#segment.fill(rest)) {
      this.#totals.add(countSegment(this.#plan, this.#segment.samples, this.#segmentIndex++));
      this.#segment.clear();
    }
  }

  /** One look for each test. It counts the unfinished segment afresh, so ask at doublings and not after each push. */
  looks(): StreamingLook[] {
    const { samples } = this.#segment;
    return this.#totals.looks(samples.length > 0 ? countSegment(this.#plan, samples, this.#segmentIndex) : []);
  }
}
