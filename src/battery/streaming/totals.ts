// The counts of all segments so far, and what they show.
import { type Layout, samplesIn } from './layout.ts';
import type { Plan, SegmentCounts } from './plan.ts';
import { type Sighting, strongest, type Tally } from './probe.ts';
import { SAMPLES, STREAM, type View } from './views.ts';
import { blocksOf } from './wording.ts';

/** What one test has seen. */
export interface StreamingLook extends Sighting {
  name: string;
  /** e^-evidence. It holds however often one looks. */
  pValue: number;
  /** What it means if this look fails, completing "not random, because ...". */
  cause: string;
  /** The size from which finding nothing counts as a pass. */
  samplesNeeded: number;
}

const NOTHING: Sighting = { evidence: 0, finding: 'nothing stands out' };

/** What a finding starts with, unless it is about the samples as they are. */
function whereSeen(view: View, { fillsWords, wordBytes }: Layout): string {
  if (view === SAMPLES) return '';
  const packing = fillsWords ? '' : `with the samples packed into ${blocksOf(wordBytes)}, `;
  return view === STREAM ? packing : `${packing}in ${view.name}, `;
}

export class Totals {
  readonly #plan: Plan;
  readonly #tallies: Tally<unknown>[];

  constructor(plan: Plan) {
    this.#plan = plan;
    this.#tallies = plan.probes.map((probe) => probe.startTally());
  }

  /** Takes over the counts of the next whole segment. */
  add(counts: SegmentCounts): void {
    for (const [number, tally] of this.#tallies.entries()) if (counts[number]) tally.add(counts[number]);
  }

  /** One look for each test. `unfinished` holds the counts of the segment that is still coming. */
  looks(unfinished: SegmentCounts = []): StreamingLook[] {
    const { probes, tests, layout } = this.#plan;
    const sightings = probes.map(({ view }, number) => {
      const sighting = this.#tallies[number].judge(unfinished[number] ?? undefined);
      return sighting && { ...sighting, finding: whereSeen(view, layout) + sighting.finding };
    });
    return tests.map(({ test: { name, cause, bytesNeeded }, first, end }) => {
      const best = strongest(sightings.slice(first, end));
      // The oddest of so many counts always sounds odd, so it is not quoted unless chance hardly explains it.
      const { evidence, finding } = best && best.evidence > 0 ? best : NOTHING;
      const pValue = Math.exp(-evidence);
      return { name, evidence, pValue, finding, cause, samplesNeeded: samplesIn(bytesNeeded, layout) };
    });
  }
}
