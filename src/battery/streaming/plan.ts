// Which probes run on which segments, and the counting of one segment.
import type { Symbols } from '../../sources/samples.ts';
import { copyIn, withScratch } from './kernel.ts';
import { type Layout, layoutOf, type SampleRange, streamOf } from './layout.ts';
import type { Probe, StreamingTest } from './probe.ts';
import { STREAMING_TESTS } from './registry.ts';
import { SAMPLES } from './views.ts';

/** Plain data, so that a worker can make the same plan. */
export interface BatterySettings extends SampleRange {
  /** Probes read in full for this many times as long as usual before they thin out. The default is 1. */
  stamina?: number;
  /** The names of the tests to run. The default is all. */
  only?: string[];
}

export interface Plan {
  layout: Layout;
  stamina: number;
  probes: Probe[];
  /** The probes of each test are those from `first` up to `end`. */
  tests: { test: StreamingTest; first: number; end: number }[];
}

/** What each probe of the plan counted. Plain data. */
export type SegmentCounts = unknown[];

export function planOf({ stamina = 1, only, ...range }: BatterySettings): Plan {
  const layout = layoutOf(range);
  const probes: Probe[] = [];
  const tests = STREAMING_TESTS.filter(({ name }) => only?.includes(name) ?? true).map((test) => ({
    test,
    first: probes.length,
    end: probes.push(...test.probes(layout)),
  }));
  return { layout, stamina, probes, tests };
}

/** Probes take turns, so that all segments cost about the same. Those of a thin view go together, to make it once. */
function isDue(number: number, segmentIndex: number, plan: Plan): boolean {
  if (segmentIndex === 0) return true;
  const { view, schedule } = plan.probes[number];
  const { fullUntil, sparsest } = schedule;
  const turn = view.thinning === 1 ? number : plan.probes.findIndex((probe) => probe.view === view);
  const doublings = Math.ceil(Math.log2(((segmentIndex + 1) * plan.layout.segmentBytes) / (fullUntil * plan.stamina)));
  return (segmentIndex + turn) % Math.min(sparsest, 4 ** Math.max(0, doublings)) === 0;
}

/** Counts a segment, or as much of it as has come. The result depends on nothing else. */
export function countSegment(plan: Plan, symbols: Symbols, segmentIndex: number): SegmentCounts {
  const { layout, probes } = plan;
  const counts: SegmentCounts = probes.map(() => undefined);
  const due = [...probes.entries()].filter(([number]) => isDue(number, segmentIndex, plan));
  withScratch(() => {
    const samples = copyIn(symbols);
    const streamBytes = Math.floor(symbols.length / layout.samplesPerWord) * layout.wordBytes;
    const stream = streamOf(samples, streamBytes, segmentIndex, layout);
    for (const view of new Set(due.map(([, probe]) => probe.view))) {
      const [source, sourceBytes] = view === SAMPLES ? [samples, symbols.byteLength] : [stream, streamBytes];
      const readers = due.filter(([, probe]) => probe.view === view);
      // Whole words of any width, so that no part of a view comes from past the end.
      const whole = view.thinning === 1 ? sourceBytes : Math.floor((sourceBytes - (sourceBytes % 8)) / view.thinning);
      const spans = readers.map(([, { schedule }]) => Math.min(whole, schedule.span ?? Infinity));
      withScratch(() => {
        const address = view.extract(source, Math.min(sourceBytes, Math.max(...spans) * view.thinning + 8));
        for (const [reader, [number, probe]] of readers.entries()) {
          counts[number] = withScratch(() => probe.count({ address, bytes: spans[reader], segmentIndex }));
        }
      });
    }
  });
  return counts;
}
