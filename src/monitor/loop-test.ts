// Finds a source that repeats itself, as in Brent's way of finding a cycle: a short stretch is kept as a landmark, and
// every later sample is searched for it. A landmark finds any loop that is shorter than the time for which it is kept.
import type { Symbols } from '../sources/samples.ts';

/** A sound source repeats a landmark at a given place with a chance of 2^-LANDMARK_BITS at most. */
const LANDMARK_BITS = 128;
/** In samples. The young landmarks find a short loop soon, and the old ones a long loop at all. */
const LIFETIMES: number[] = [2 ** 8, 2 ** 15, 2 ** 22, 2 ** 29];

interface Landmark {
  bytes: Buffer;
  /** The place of its first sample. */
  start: number;
}

export interface Loop {
  /** The first sample of the copy. */
  start: number;
  length: number;
  distance: number;
}

export class LoopTest {
  readonly #length: number;
  readonly #landmarks: (Landmark | undefined)[] = LIFETIMES.map(() => undefined);
  /** All but one of the samples that a landmark would need to end at the next sample. */
  #tail: Buffer = Buffer.alloc(0);
  #samples: number = 0;

  constructor(minEntropy: number) {
    this.#length = Math.ceil(LANDMARK_BITS / minEntropy);
  }

  push(symbols: Symbols): Loop | undefined {
    const width = symbols.BYTES_PER_ELEMENT;
    const length = this.#length;
    const windowStart = this.#samples - this.#tail.length / width;
    const window = Buffer.concat([this.#tail, new Uint8Array(symbols.buffer, symbols.byteOffset, symbols.byteLength)]);
    this.#samples += symbols.length;
    this.#tail = window.subarray(Math.max(0, window.length - (length - 1) * width));

    let loop: Loop | undefined;
    for (const landmark of new Set(this.#landmarks)) {
      if (!landmark) continue;
      let at = window.indexOf(landmark.bytes);
      while (at > 0 && at % width !== 0) at = window.indexOf(landmark.bytes, at + 1);
      const start = windowStart + at / width;
      if (at >= 0) loop ??= { start, length, distance: start - landmark.start };
    }
    if (window.length >= length * width) this.#renew(window.subarray(-length * width));
    return loop;
  }

  #renew(newest: Buffer): void {
    const fresh = { bytes: Buffer.from(newest), start: this.#samples - this.#length };
    for (const [index, landmark] of this.#landmarks.entries()) {
      if (!landmark || fresh.start - landmark.start >= LIFETIMES[index]) this.#landmarks[index] = fresh;
    }
  }
}
