// What a streaming test is made of. It runs as several probes, each with its own view and sizes. A probe counts each
// segment by itself, on any thread, and its tally adds those counts up in order.
import { range } from '../../math/numbers.ts';
import type { Address } from './kernel.ts';
import type { Layout } from './layout.ts';
import type { View } from './views.ts';

export interface Sighting {
  /** A perfect source ever reaches evidence of x with chance at most e^-x, however often one looks. */
  evidence: number;
  /** What was seen, in plain words. */
  finding: string;
}

/** The part of a segment's view that a probe reads, in the kernel's memory. */
export interface Stretch {
  address: Address;
  bytes: number;
  segmentIndex: number;
}

export interface Tally<Counts> {
  add(counts: Counts): void;
  /** `unfinished` is judged too, but not kept. Undefined when there is nothing to judge yet. */
  judge(unfinished?: Counts): Sighting | undefined;
}

/** Which segments a probe reads. It depends on nothing but their place, so the result is the same on any thread. */
export interface Schedule {
  /** It reads every segment up to this many bytes of the stream. After that, each doubling quarters its share. */
  fullUntil: number;
  /** Its share stops falling at one segment in this many, so that a flaw which starts late is still seen. */
  sparsest: number;
  /** It reads only this many bytes of its view from the start of a segment. */
  span?: number;
}

export interface Probe<Counts = unknown> {
  view: View;
  schedule: Schedule;
  /** Plain data. Undefined when the stretch is too short. What it reserves in the kernel is freed afterwards. */
  count(stretch: Stretch): Counts | undefined;
  startTally(): Tally<Counts>;
}

export interface StreamingTest {
  name: string;
  /** What a failure means, completing "not random, because ...". */
  cause: string;
  /** The length of the stream from which finding nothing counts as a pass. */
  bytesNeeded: number;
  /** Kinds of generator that it fails, in the plural, and the length of stream that this takes. */
  reaches?: { kind: string; bytes: number }[];
  probes(layout: Layout): Probe[];
}

export const KiB: number = 2 ** 10;
export const MiB: number = 2 ** 20;
export const GiB: number = 2 ** 30;

export const ALWAYS: Schedule = { fullUntil: Infinity, sparsest: 1 };
export const EARLY: Schedule = { fullUntil: 64 * MiB, sparsest: 1024 };

/** For the probes that catch the most. They go on reading more of a thin view, since that costs less. */
export function lasting({ thinning }: View): Schedule {
  return { fullUntil: GiB, sparsest: thinning < 8 ? 16 : thinning < 32 ? 8 : 4 };
}

/** A probe that needs little data can sweep a segment by reading a little at each multiple of this. */
export const SWEEP_BYTES: number = 256 * KiB;

/** Where those reads start in a stretch, if each needs `leastBytes`. */
export function sweepOffsets({ bytes }: Stretch, leastBytes: number): number[] {
  return range(Math.max(0, Math.floor((bytes - leastBytes) / SWEEP_BYTES) + 1)).map((step) => step * SWEEP_BYTES);
}

/** For a probe that needs little data when it sees anything at all. */
export function opening(span: number, sparsest: number): Schedule {
  return { fullUntil: 64 * MiB, sparsest, span };
}

export type Table = Uint32Array | Float64Array;

function addInto<Counts extends Table>(total: Counts, counts: Counts): Counts {
  for (let cell = 0; cell < total.length; cell++) total[cell] += counts[cell];
  return total;
}

/** A tally that adds tables cell by cell. */
export function summed<Counts extends Table>(judge: (total: Counts) => Sighting | undefined): () => Tally<Counts> {
  return () => {
    let total: Counts | undefined;
    return {
      add(counts: Counts): void {
        total = total ? addInto(total, counts) : counts;
      },
      judge(unfinished?: Counts): Sighting | undefined {
        const all = total && unfinished ? addInto(total.slice() as Counts, unfinished) : (total ?? unfinished);
        return all && judge(all);
      },
    };
  };
}

/** The strongest of some sightings, less the evidence that so many tries would give by chance. */
export function strongest(sightings: (Sighting | undefined)[], tries: number = sightings.length): Sighting | undefined {
  let best: Sighting | undefined;
  for (const sighting of sightings) if (sighting && !(best && best.evidence >= sighting.evidence)) best = sighting;
  return best && { ...best, evidence: best.evidence - Math.log(tries) };
}

/** With this much evidence a sighting fails at any budget, so there is no need to quote a stronger one. */
const DECISIVE = 50;

/** The same for sightings that are listed from the plainest to the vaguest: the first decisive one is quoted. */
export function plainest(sightings: (Sighting | undefined)[]): Sighting | undefined {
  const best = strongest(sightings);
  const quoted = sightings.find((sighting) => sighting && sighting.evidence >= DECISIVE);
  return best && { ...best, finding: (quoted ?? best).finding };
}

/** Try number `index` of an endless series, from 0, pays this evidence. The shares that it stands for sum to 1. */
export function priceOfTry(index: number): number {
  return Math.log((index + 1) * (index + 2));
}

/** A tally for a probe that judges each segment by itself, and has paid `priceOfTry` for it. */
export function strongestSoFar(): Tally<Sighting> {
  let best: Sighting | undefined;
  return {
    add(sighting: Sighting): void {
      best = strongest([best, sighting], 1);
    },
    judge: (unfinished) => strongest([best, unfinished], 1),
  };
}
