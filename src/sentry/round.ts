// What passes between the sentry and its worker. In a round, one attacker gets the newest samples of one stream.
import type { SourceDescription, Symbols } from '../sources/samples.ts';

/** What a stream is held to. */
export interface StreamTerms {
  name: string;
  /** An attacker keeps what it has learned of a stream from round to round, until this number changes. */
  generation: number;
  description: SourceDescription;
  /** The min-entropy that each sample must have, in bits. Without it, samples must be uniform. */
  claim?: number;
  /** An attacker that has read this many samples starts afresh. */
  reach?: number;
}

export interface Stretch {
  /** Consecutive samples, which need not follow those of the last round. */
  samples: Symbols;
  /** How many at their end the attacker has not seen before. Only these may count as evidence. */
  fresh: number;
  /** No round will follow, so nothing may be put off. */
  isLast?: boolean;
}

export interface Round {
  stream: StreamTerms;
  attacker: string;
  /** Left out when the worker makes the samples itself. */
  stretch?: Stretch;
}

export interface Outcome {
  /** How many fresh samples were read. */
  samples: number;
  /** Log2 of the attacker's wealth in its latest epoch, if it has bet. */
  scoreBits?: number;
  /** Set when the evidence has reached the alarm: a sentence on the weakness. The next alarm will owe nothing to it. */
  alarm?: string;
  /** The min-entropy of a sample, in bits, from an attacker that estimates it. */
  estimate?: number;
}

/** Lives in the worker, and attacks one stream. */
export interface Attacker {
  play(stretch: Stretch): Promise<Outcome>;
  /** Frees what the garbage collector cannot. */
  dispose?(): void;
}

export const BYTES: SourceDescription = {
  format: 'binary',
  bitsPerSample: 8,
  alphabetSize: 256,
  lowestValue: 0,
  inferred: false,
  bitOrder: 'msb',
  head: [],
  notes: [],
};
