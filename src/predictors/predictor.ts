// The one interface behind file audits, the guard and hardening.
import type { Symbols } from '../sources/samples.ts';

/** A run of bits within a sample: `{ shift: 8, bits: 8 }` is the top byte of 16. */
export interface Part {
  shift: number;
  bits: number;
}

/** What `weakness` says when nothing was learned. */
export const NO_WEAKNESS = 'None found.';

/** Stands for a sample that the predictor passes over. Such samples are not scored. */
export const NO_GUESS = -1;

export interface Guesses {
  /** What is guessed of each sample. Settled by `learn`, never by the samples being guessed. */
  part: Part;
  /** `values[i]` is the guess at that part of `samples[start + i]`, or NO_GUESS. */
  values: Float64Array | Int16Array;
  /**
   * For an edge too faint to show in the guesses. Fills `weights`, which has a place for each value of the part, with
   * positive numbers in proportion to their chances at `samples[start + index]`. It is asked only where there is a guess,
   * and like a guess it may depend only on earlier samples. Given odds, the score rests on them.
   */
  odds?(index: number, weights: Float64Array): void;
}

export interface Predictor {
  /**
   * Studies one unbroken stretch in any way, choosing among models included. It may be called again, with a stretch
   * that need not continue the last (the guard changes keys), and then builds on what it knows.
   */
  learn(samples: Symbols): Promise<void>;
  /**
   * Guesses `samples[start]` onward. The guess at a sample, and the choice to make one, may depend only on earlier
   * samples; an online learner goes on learning from those. `test/predictors/every-predictor.test.ts` holds every
   * registered predictor to this.
   */
  guess(samples: Symbols, start: number): Promise<Guesses>;
  /** One sentence on the weakness that the guesses rest on. Reported only if they then beat the blind guess. */
  weakness(): string;
  /** Frees what the garbage collector cannot, such as tensors. */
  dispose?(): void;
}

/** Counts, never seconds, so that a result repeats on any machine. */
export interface Budget {
  /** The most samples to learn from. Never more than half of a stream is used. */
  learnSamples: number;
  /** The most samples to guess; they follow those learned from. */
  testSamples: number;
  /** The most steps for one call of `learn`, in the predictor's own unit: batches, lattice reductions, ... */
  steps: number;
}

/** All that a predictor is told about a stream. */
export interface StreamShape {
  bitsPerSample: number;
  alphabetSize: number;
  bitOrder: 'msb' | 'lsb';
}

export interface PredictorSettings {
  shape: StreamShape;
  steps: number;
  /** Fixes every random choice, such as initial weights. */
  seed: number;
  /** Hears the share of the current `learn` that is done, 0 to 1. */
  onProgress?: (share: number) => void;
}

export const EFFORTS = ['quick', 'standard', 'full'] as const;
export type Effort = (typeof EFFORTS)[number];

export interface PredictorEntry {
  name: string;
  summary: string;
  /** The least effort at which it runs without being named. */
  runsFrom: Effort;
  /** The shortest stream, learning and testing together, on which it can find anything. */
  minimumSamples(shape: StreamShape): number;
  budget(effort: Effort, shape: StreamShape): Budget;
  /** The kinds of generator that it breaks, and from how many samples. */
  reach?(shape: StreamShape): { kind: string; samples: number }[];
  /** Imports the implementation on first use, so that TensorFlow.js loads only for predictors that need it. */
  create(settings: PredictorSettings): Promise<Predictor>;
}

/** The top `bits` of a sample, or all of a narrower one. */
export function topBits({ bitsPerSample }: StreamShape, bits: number): Part {
  return { shift: Math.max(0, bitsPerSample - bits), bits: Math.min(bits, bitsPerSample) };
}

export function partOf(sample: number, { shift, bits }: Part): number {
  return ((sample >>> shift) << (32 - bits)) >>> (32 - bits);
}

export function noGuesses(count: number): Float64Array {
  return new Float64Array(count).fill(NO_GUESS);
}
