// The work on entropy that runs on workers. The audit's stage and `neurand assess` both ask for it.
import {
  combineEstimates,
  type Dataset,
  type EntropyAssessment,
  type EntropyTask,
  type EstimateChoice,
  planEntropyTasks,
  runEntropyTask,
  type TaskOutcome,
} from '../../../battery/sp800-90b/index.ts';
import type { Evidence } from '../../../credit/evidence.ts';
import type { Attack } from '../../../predictors/attack.ts';
import type { Effort, StreamShape } from '../../../predictors/predictor.ts';
import { MOST_DRAWS } from '../../../recovery/notations/notation.ts';
import type { Capture } from '../../../recovery/search.ts';
import type { Symbols } from '../../../sources/samples.ts';
import type { StageContext } from '../stage.ts';
import { type Control, controlDataset, storedControl, toControl } from './control.ts';

/** Work on this many bits takes about as long as starting a worker. */
const QUICK_BITS: number = 2 ** 20;

const FALSE_NAMING_CHANCE: number = 1e-6;

export type Run = StageContext['run'];

export interface Estimates extends EntropyAssessment {
  control: Control;
}

type Task =
  | { kind: 'estimate'; dataset: Dataset; task: EntropyTask }
  | { kind: 'recover'; samples: Symbols; shape: Capture['shape'] }
  | { kind: 'examine'; samples: Symbols; shape: StreamShape }
  | { kind: 'attack'; samples: Symbols; shape: StreamShape; name: string; effort: Effort };

async function nameGenerator({ samples, shape }: Capture): Promise<string | null> {
  const { search, viewsOf } = await import('../../../recovery/search.ts');
  const { identify } = await import('../../../recovery/identification.ts');
  const { finding } = search(viewsOf({ samples, shape }), FALSE_NAMING_CHANCE);
  return finding ? identify(finding).generator : null;
}

/** The predictors load only when a task needs them. */
export async function runTask(task: Task): Promise<TaskOutcome | Evidence | Attack | string | null> {
  if (task.kind === 'estimate') return runEntropyTask(task.dataset, task.task);
  if (task.kind === 'recover') return nameGenerator(task);
  const { samples, shape } = task;
  if (task.kind === 'examine') return (await import('../../../credit/evidence.ts')).gatherEvidence(samples, shape);
  const entry = (await import('../../../predictors/registry.ts')).findPredictor(task.name);
  const { attack } = await import('../../../predictors/attack.ts');
  return attack(entry, samples, { shape, budget: entry.budget(task.effort, shape) });
}

function shapeOf({ bitsPerSample, alphabetSize, bitOrder }: StreamShape): StreamShape {
  return { bitsPerSample, alphabetSize, bitOrder };
}

export async function estimate(dataset: Dataset, run: Run, choice?: EstimateChoice): Promise<EntropyAssessment> {
  const isQuick = choice?.only === 'mostCommonValue' || dataset.samples.length * dataset.bitsPerSample <= QUICK_BITS;
  const outcomes = planEntropyTasks(dataset, choice).map((task) =>
    run<TaskOutcome>({ kind: 'estimate', dataset, task } satisfies Task, { isQuick }),
  );
  return combineEstimates(dataset, await Promise.all(outcomes));
}

export async function estimateBesideControl(dataset: Dataset, run: Run, choice?: EstimateChoice): Promise<Estimates> {
  const shape = { ...dataset, length: dataset.samples.length };
  const [assessment, control] = await Promise.all([
    estimate(dataset, run, choice),
    (choice ? undefined : storedControl(shape)) ??
      controlDataset(shape).then(async (ideal) => toControl(await estimate(ideal, run, choice))),
  ]);
  return { ...assessment, control: structuredClone(control) };
}

/** What can be learned of whole samples. */
export function examine(samples: Symbols, shape: StreamShape, run: Run): Promise<Evidence> {
  const task: Task = { kind: 'examine', samples: samples.slice(), shape: shapeOf(shape) };
  return run(task, { isQuick: samples.length * shape.bitsPerSample <= QUICK_BITS });
}

/** Every predictor of this effort that has enough samples. */
export async function attackAll(samples: Symbols, shape: StreamShape, effort: Effort, run: Run): Promise<Attack[]> {
  const { predictorsAt } = await import('../../../predictors/registry.ts');
  const ready = predictorsAt(effort).filter((entry) => entry.minimumSamples(shape) <= samples.length);
  const task = { kind: 'attack', samples: samples.slice(), shape: shapeOf(shape), effort } as const;
  return Promise.all(ready.map(({ name }) => run<Attack>({ ...task, name } satisfies Task)));
}

/** The known generator that gives the first samples, if there is one. */
export function findGenerator(
  samples: Symbols,
  { alphabetSize, lowestValue }: Capture['shape'],
  run: Run,
): Promise<string | null> {
  return run({
    kind: 'recover',
    samples: samples.slice(0, MOST_DRAWS),
    shape: { alphabetSize, lowestValue },
  } satisfies Task);
}
