// The stretches in the middle and at the end of an input whose length is not known beforehand.
import { allocateSymbols, type Symbols } from '../../../sources/samples.ts';
import { SampleHead } from '../sample-head.ts';

/** The most that a predictor reads in the middle, and at the end. A sample wider than a byte counts as one. */
const WINDOW_BYTES: number = 2 ** 20;

export interface Window {
  firstSample: number;
  samples: Symbols;
}

export class LateWindows {
  readonly #bitsPerSample: number;
  /** They start at the latest doublings, one of which lies in the middle third. */
  #middles: { firstSample: number; head: SampleHead }[] = [];
  #nextMiddle: number;
  readonly #tail: Symbols;
  #samples: number = 0;

  constructor(bitsPerSample: number) {
    this.#bitsPerSample = bitsPerSample;
    this.#tail = allocateSymbols(bitsPerSample, WINDOW_BYTES * Math.ceil(8 / bitsPerSample));
    this.#nextMiddle = this.#tail.length / 4;
  }

  push(block: Symbols): void {
    for (; this.#nextMiddle < this.#samples + block.length; this.#nextMiddle *= 2) {
      const head = new SampleHead(this.#bitsPerSample, this.#tail.length);
      this.#middles.push({ firstSample: this.#nextMiddle, head });
    }
    this.#middles = this.#middles.slice(-2);
    for (const { firstSample, head } of this.#middles)
      head.push(block.subarray(Math.max(0, firstSample - this.#samples)));
    const newest = block.subarray(-this.#tail.length);
    this.#tail.copyWithin(0, newest.length);
    this.#tail.set(newest, this.#tail.length - newest.length);
    this.#samples += block.length;
  }

  /** Copies of the middle and the end, at most `length` long, that share no sample with each other or the first `skipped`. */
  after(skipped: number, length: number): Window[] {
    const endLength = Math.min(length, this.#tail.length, this.#samples - skipped);
    if (endLength <= 0) return [];
    const end = { firstSample: this.#samples - endLength, samples: this.#tail.slice(-endLength) };
    const middle = this.#middles.findLast(({ firstSample }) => firstSample <= (2 / 3) * this.#samples);
    if (!middle || middle.firstSample < skipped || middle.firstSample >= end.firstSample) return [end];
    const samples = middle.head.samples.slice(0, Math.min(length, end.firstSample - middle.firstSample));
    return [{ firstSample: middle.firstSample, samples }, end];
  }
}
