// Finds the probes whose waves do not average zero. All of them read the start of a stream; after that, an ever smaller
// number of the most promising do. A probe that led by luck falls back as it reads on, and another takes its place.
import { loadKernel } from '../../kernels/load.ts';
import type { Probe } from './probes.ts';

/** A wave that leans one way at one byte of every word. */
export interface Finding {
  probe: Probe;
  wordBytes: number;
  byte: number;
  /** The wave's mean, each part over its mean square: the odds of a difference are 1 plus these times the wave. */
  cosine: number;
  sine: number;
  /** The evidence for it so far, in nats. A perfect stream's passes x with a chance of about e^-x. */
  power: number;
}

interface Kernel {
  memory: WebAssembly.Memory;
  CHUNK_BYTES: WebAssembly.Global;
  HISTORY_BYTES: WebAssembly.Global;
  CHUNK: WebAssembly.Global;
  WAVE: WebAssembly.Global;
  SUMS: WebAssembly.Global;
  sumWave(from: number, to: number, lag: number, order: number, isXor: boolean, shift: number): void;
}

interface Tally {
  probe: Probe;
  /** By lane, the sums of cosines and then of sines. */
  sums: Float64Array;
  /** Terms in each sum. */
  rows: number;
  /** Of its best finding. */
  power: number;
  wordBytes: number;
}

export const LANES = 16;
/** However long the stream, this share of the probes goes on reading. */
const LEAST_READING_SHARE: number = 1 / 32;

/** It keeps nothing between reads. */
let sharedKernel: Kernel | undefined;

export class DifferenceSearch {
  /** Of the strongest finding. */
  bestPower: number = 0;
  readonly #tallies: Tally[];
  readonly #openingBytes: number;
  readonly #leastWordBytes: number;
  #bytesRead: number = 0;

  /** Every probe reads the first `openingBytes`. From there on, each doubling of the stream costs about as much again. */
  constructor(probes: Probe[], openingBytes: number, leastWordBytes: number = 1) {
    this.#tallies = probes.map((probe) => ({
      probe,
      sums: new Float64Array(2 * LANES),
      rows: 0,
      power: 0,
      wordBytes: LANES,
    }));
    this.#openingBytes = openingBytes;
    this.#leastWordBytes = leastWordBytes;
  }

  /** Adds a stretch that begins on a word's first byte. It need not continue the last. */
  read(bytes: Uint8Array, onProgress?: (share: number) => void): void {
    sharedKernel ??= loadKernel<Kernel>('differences');
    const { memory, CHUNK, CHUNK_BYTES, HISTORY_BYTES, WAVE, SUMS, sumWave } = sharedKernel;
    const heap = new Uint8Array(memory.buffer);
    const wave = new Int8Array(memory.buffer, WAVE.value, 2 * LANES);
    const sums = new Int32Array(memory.buffer, SUMS.value, 2 * LANES);
    const length = bytes.length - (bytes.length % LANES);
    for (let start = 0; start < length; start += CHUNK_BYTES.value) {
      const size = Math.min(CHUNK_BYTES.value, length - start);
      const history = Math.min(HISTORY_BYTES.value, start);
      heap.set(bytes.subarray(start - history, start + size), CHUNK.value - history);
      for (const tally of this.#readers()) {
        const { lag, order, isXor } = tally.probe;
        const from = Math.max(0, LANES * Math.ceil((order * lag) / LANES) - history);
        if (from >= size) continue;
        wave.set(tally.probe.wave.table);
        sumWave(from, size, lag, order, isXor, tally.probe.wave.shift);
        for (let index = 0; index < 2 * LANES; index++) tally.sums[index] += sums[index];
        tally.rows += (size - from) / LANES;
        this.#chooseWordSize(tally);
      }
      this.#bytesRead += size;
      onProgress?.((start + size) / length);
    }
    this.bestPower = this.#tallies.reduce((best, { power }) => Math.max(best, power), 0);
  }

  /** Those of at least `leastPower`, the strongest first. */
  findings(leastPower: number): Finding[] {
    const findings: Finding[] = [];
    const mostRows = this.#tallies.reduce((most, { rows }) => Math.max(most, rows), 0);
    for (const { probe, sums, rows, power: best, wordBytes } of this.#tallies) {
      if (best < leastPower) continue;
      const pooled = sums.slice();
      for (let size = LANES / 2; size >= wordBytes; size /= 2) halveWord(pooled, size);
      // Over all rows, not the probe's own: one that leads on a small part of the stream has probably been lucky.
      const terms = (mostRows * LANES) / wordBytes;
      for (let byte = 0; byte < wordBytes; byte++) {
        const power = powerAt(pooled, byte, (rows * LANES) / wordBytes, probe);
        const cosine = pooled[byte] / terms / probe.wave.cosineSquare;
        const sine = pooled[LANES + byte] / terms / probe.wave.sineSquare;
        if (power >= leastPower) findings.push({ probe, wordBytes, byte, cosine, sine, power });
      }
    }
    return findings.sort((a, b) => b.power - a.power);
  }

  #readers(): Tally[] {
    if (this.#bytesRead < this.#openingBytes) return this.#tallies;
    const share = Math.max(LEAST_READING_SHARE, this.#openingBytes / this.#bytesRead);
    return this.#tallies.toSorted((a, b) => b.power - a.power).slice(0, Math.ceil(share * this.#tallies.length));
  }

  /** Lanes that hold the same byte of a word lean the same way, so adding them gains power only at the true size. */
  #chooseWordSize(tally: Tally): void {
    POOLED.set(tally.sums);
    tally.power = 0;
    for (let wordBytes = LANES; wordBytes >= this.#leastWordBytes; wordBytes /= 2) {
      if (wordBytes < LANES) halveWord(POOLED, wordBytes);
      for (let byte = 0; byte < wordBytes; byte++) {
        const power = powerAt(POOLED, byte, (tally.rows * LANES) / wordBytes, tally.probe);
        if (power <= tally.power) continue;
        tally.power = power;
        tally.wordBytes = wordBytes;
      }
    }
  }
}

/** The power of the 16 strongest of `findings` together, beyond what chance gives to each. */
export function surplusPower(findings: Finding[], chancePower: number): number {
  return findings.slice(0, 16).reduce((total, { power }) => total + Math.max(0, power - chancePower), 0);
}

/** Scratch space, since a word size is chosen for every probe after every chunk. */
const POOLED: Float64Array = new Float64Array(2 * LANES);

/** Turns the sums for words of twice `wordBytes` into those for words of `wordBytes`. */
function halveWord(sums: Float64Array, wordBytes: number): void {
  for (let byte = 0; byte < wordBytes; byte++) {
    sums[byte] += sums[byte + wordBytes];
    sums[LANES + byte] += sums[LANES + byte + wordBytes];
  }
}

function powerAt(sums: Float64Array, byte: number, terms: number, { wave }: Probe): number {
  const cosines = sums[byte];
  const sines = sums[LANES + byte];
  return ((cosines * cosines) / wave.cosineSquare + (sines * sines) / wave.sineSquare) / (2 * terms);
}
