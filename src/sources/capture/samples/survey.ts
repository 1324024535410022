import { MOST_VALUES } from '../../../kernels/assembly/captures/codes.ts';
import { loadKernel } from '../../../kernels/load.ts';
import { LEAST_CHANCE } from '../../samples.ts';
import { type Alphabet, type Batch, placeOf, type Values } from '../reading.ts';
import { alphabetOfWidth, bitsOfRange, bitsToHold, inferredAlphabet, MOST_SAMPLE_BITS } from './alphabet.ts';

/** Uniform values span 3.5 standard deviations, and a few hundred bell-shaped ones 6. */
const MOST_DEVIATIONS_OF_FILLED_RANGE = 4.5;
/** A range such as 2 to 3 or 4 to 7 is too small to suggest stuck bits. */
const LEAST_STUCK_RANGE = 8;
/** Fewer values than this are biased bits or dice, and not a bell shape. */
const LEAST_BELL_RANGE = 8;
/** Enough to show whether fractions are the rule. */
const KEPT_VALUES = 4096;

export interface PlacedValue {
  value: number;
  place: string;
}

interface Kernel {
  memory: WebAssembly.Memory;
  output: { value: number };
  summarize(count: number, origin: number): void;
}

/** It keeps nothing between calls, so every survey can share it. */
let kernel: Kernel | undefined;

/** What is known of all the values so far. */
export class Survey {
  count = 0;
  lowest: PlacedValue = { value: Number.POSITIVE_INFINITY, place: '' };
  highest: PlacedValue = { value: Number.NEGATIVE_INFINITY, place: '' };
  firstFraction: PlacedValue | undefined;
  /** Infinite values, which stand for clipped samples and are in none of the other figures. */
  clippedCount = 0;
  readonly firstValues: number[] = [];
  /** The highest value of each of the first pieces that were added. */
  readonly peaks: number[] = [];
  /** Sums are taken about the first value, or a large offset would swamp the spread. */
  #sum = 0;
  #sumOfSquares = 0;

  /** How many samples come before the first that is added, for messages. */
  readonly #samplesBefore: number;

  constructor(samplesBefore: number = 0) {
    this.#samplesBefore = samplesBefore;
  }

  add(batch: Batch): void {
    for (let start = 0; start < batch.values.length; start += MOST_VALUES) {
      const samplesBefore = this.#samplesBefore + this.count + this.clippedCount - start;
      const placed = (index: number): PlacedValue => ({
        value: batch.values[index],
        place: placeOf(batch, index, samplesBefore),
      });
      this.#addPiece(batch.values.subarray(start, start + MOST_VALUES), (test) => placed(batch.values.findIndex(test)));
    }
  }

  #addPiece(values: Values, find: (test: (value: number) => boolean) => PlacedValue): void {
    if (values.length === 0) return;
    kernel ??= loadKernel<Kernel>('captures');
    const doubles = new Float64Array(kernel.memory.buffer, kernel.output.value, MOST_VALUES);
    doubles.set(values);
    kernel.summarize(values.length, this.firstValues[0] ?? values[0]);
    const [lowest, highest, fraction, sum, sumOfSquares] = doubles;
    if (!Number.isFinite(lowest) || !Number.isFinite(highest)) {
      const finite = values.filter(Number.isFinite);
      this.clippedCount += values.length - finite.length;
      this.#addPiece(finite, find);
      return;
    }
    if (lowest < this.lowest.value) this.lowest = find((value) => value === lowest);
    if (highest > this.highest.value) this.highest = find((value) => value === highest);
    if (fraction > 0) this.firstFraction ??= find((value) => Math.floor(value) !== value);
    this.firstValues.push(...values.subarray(0, KEPT_VALUES - this.firstValues.length));
    if (this.peaks.length < KEPT_VALUES) this.peaks.push(highest);
    this.#sum += sum;
    this.#sumOfSquares += sumOfSquares;
    this.count += values.length;
  }

  /** The survey of the same values, each moved by `convert`, which must keep their order and their spacing. */
  converted(convert: (value: number) => number): Survey {
    const survey = new Survey();
    survey.count = this.count;
    survey.lowest = { ...this.lowest, value: convert(this.lowest.value) };
    survey.highest = { ...this.highest, value: convert(this.highest.value) };
    const stretch = (survey.highest.value - survey.lowest.value) / (this.highest.value - this.lowest.value);
    survey.#sum = this.#sum * stretch;
    survey.#sumOfSquares = this.#sumOfSquares * stretch ** 2;
    return survey;
  }

  /** Whether doubles hold the values exactly, if they are integers. */
  isExact(): boolean {
    return Math.max(-this.lowest.value, this.highest.value) <= Number.MAX_SAFE_INTEGER;
  }

  /** Whether every value is the lowest or the highest. Any between them would add less to the squares. */
  hasOnlyEnds(): boolean {
    const ends = [this.lowest.value, this.highest.value];
    const [origin] = this.firstValues;
    const reach = ends[0] + ends[1] - 2 * origin;
    const isExact = this.isExact() && this.#sumOfSquares <= Number.MAX_SAFE_INTEGER;
    return isExact && ends.includes(origin) && this.#sumOfSquares === reach * this.#sum;
  }

  /** Whether every value is -1 or 1. */
  isSigns(): boolean {
    return this.lowest.value === -1 && this.highest.value === 1 && this.hasOnlyEnds();
  }

  /** Whether a uniform source of `alphabetSize` values could well have kept within `span` of them. */
  couldMiss(span: number, alphabetSize: number): boolean {
    return (span / alphabetSize) ** this.count > LEAST_CHANCE;
  }

  /** Whether the values spread over their range as uniform ones do. The extremes of a bell shape are only chance. */
  fillsRange(): boolean {
    const deviation = Math.sqrt(this.#sumOfSquares / this.count - (this.#sum / this.count) ** 2);
    return this.highest.value - this.lowest.value + 1 < MOST_DEVIATIONS_OF_FILLED_RANGE * deviation;
  }

  #ends(shift: number): number[] {
    return [this.lowest, this.highest].map(({ value }) => Math.floor(value / 2 ** shift));
  }

  /** Whether the values have a range of their own, as dice do, which is plainly smaller than that of `bits` bits. */
  stopsShortOf(bits: number, shift: number = 0): boolean {
    const [lowest, highest] = this.#ends(shift);
    const span = highest - lowest + 1;
    // From 64 to 127 is no such range: it is all the values that have one bit stuck.
    const block = 2 ** bitsToHold(span);
    const isOneBlock = Math.floor(lowest / block) === Math.floor(highest / block) && this.couldMiss(span, block);
    const hasStuckBits = isOneBlock && block >= LEAST_STUCK_RANGE && lowest >= block;
    return span > 1 && this.fillsRange() && !hasStuckBits && !this.couldMiss(span, 2 ** bits);
  }

  /** The narrowest width that holds the values once shifted, or their own range where they stop short of it. */
  inferAlphabet(shift: number, isLive: boolean = false): Alphabet {
    const [lowest, highest] = this.#ends(shift);
    const bits = bitsOfRange(lowest, highest);
    if (bits > MOST_SAMPLE_BITS || this.stopsShortOf(bits, shift))
      return inferredAlphabet(highest - lowest + 1, lowest);
    // Later values of a bell shape reach further than the first few hundred, so a live one gets its span again as room.
    const span = highest - lowest;
    const room = isLive && span >= LEAST_BELL_RANGE && !this.fillsRange() ? span : 0;
    const width = Math.min(bitsOfRange(lowest < 0 ? lowest - room : 0, highest + room), MOST_SAMPLE_BITS);
    return { ...alphabetOfWidth(width, lowest < 0), inferred: true };
  }
}
