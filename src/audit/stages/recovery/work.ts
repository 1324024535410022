// The `recovery` stage: looks for a known generator behind the first values, as `neurand predict` does.
import { type Identification, identify } from '../../../recovery/identification.ts';
import { MOST_DRAWS } from '../../../recovery/notations/notation.ts';
import { type Capture, type Coverage, search, viewsOf } from '../../../recovery/search.ts';
import { judge } from '../../check.ts';
import { counted } from '../../wording.ts';
import { SampleHead } from '../sample-head.ts';
import type { Answer, Question, StageContext, StageRun, StageWork, Unreached } from '../stage.ts';

export interface RecoverySections {
  /** Present if a generator was found. Its next values may be live secrets, so a report never holds them. */
  recovery?: Identification;
}

/** From here on, even bytes show every known generator's whole words. */
const SAMPLES_TO_PASS = 2600;

interface Task extends Capture {
  budget: number;
}

interface Result {
  identification?: Identification;
  outOfReach: Unreached[];
}

/** Counts the generators of which no method could be tested, but some could on a longer list. */
function unreached(coverage: Coverage[], samplesPerValue: number): Unreached[] {
  const leastNeeded = new Map<string, number>();
  for (const { generator, valuesNeeded } of coverage) {
    leastNeeded.set(generator, Math.min(valuesNeeded, leastNeeded.get(generator) ?? valuesNeeded));
  }
  const needed = [...leastNeeded.values()].filter((values) => values > 0 && Number.isFinite(values));
  const kind = `the state of ${counted(needed.length, 'known generator')}`;
  return needed.length === 0 ? [] : [{ kind, samplesNeeded: Math.ceil(Math.max(...needed) * samplesPerValue) }];
}

function runTask({ budget, ...capture }: Task): Result {
  const views = viewsOf(capture);
  const { finding, coverage } = search(views, budget);
  return {
    identification: finding && identify(finding),
    outOfReach: unreached(coverage, capture.samples.length / views[0].list.length),
  };
}

function start({ description, written, run }: StageContext): StageRun<RecoverySections> {
  const { bitsPerSample, alphabetSize, lowestValue } = description;
  const head = new SampleHead(bitsPerSample, MOST_DRAWS);
  let last: { result: Result; samplesRead: number } | undefined;

  async function recover(budget: number): Promise<Result> {
    const task = {
      written: written?.(MOST_DRAWS),
      samples: head.samples.slice(),
      shape: { alphabetSize, lowestValue },
      budget,
    };
    // Whole bytes are ruled out in less time than a worker takes to load the code. Other lists can take seconds.
    return !written && alphabetSize >= 256 ? runTask(task) : run<Result>(task);
  }

  return {
    push: (symbols) => head.push(symbols),
    async answer({ samples, budget }: Question): Promise<Answer<RecoverySections>> {
      const samplesRead = head.samples.length;
      if (last?.samplesRead !== samplesRead) last = { result: await recover(budget), samplesRead };
      const { identification, outOfReach } = last.result;
      const cause = `the values come from ${identification?.generator}, which is predictable`;
      const look = identification
        ? { pValue: 2 ** -identification.evidenceBits, finding: cause, cause }
        : { pValue: 1, finding: 'no known generator gives the first values', cause: '' };
      const check = judge(look, { name: 'Known generators', budget, samples, samplesNeeded: SAMPLES_TO_PASS });
      if (check.outcome !== 'fail') return { checks: [check], sections: {}, samplesRead, outOfReach };
      return { checks: [{ ...check, namesGenerator: true }], sections: { recovery: identification }, samplesRead };
    },
  };
}

export const work: StageWork<unknown, RecoverySections> = { start, runTask };
