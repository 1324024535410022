// What every worker does with what it is sent.
import { NeurandError } from '../../core/error.ts';
import { STAGES } from '../stages/registry.ts';
import type { StageWork, WorkerState } from '../stages/stage.ts';
import type { Resident, Task, TurnResult } from './task.ts';

async function workOf(name: string): Promise<Pick<StageWork, 'runTask' | 'createState'>> {
  const entry = STAGES.find(({ stage }) => stage.name === name);
  if (!entry) throw new NeurandError('INTERNAL', `there is no stage named ${name}`);
  return entry.stage.work();
}

async function createState(stage: string, setup: unknown, saved?: unknown): Promise<WorkerState> {
  const state = (await workOf(stage)).createState?.(setup, saved);
  if (!state) throw new NeurandError('INTERNAL', `the ${stage} stage keeps no state`);
  return state;
}

export async function runTask({ stage, input, turn }: Task): Promise<unknown> {
  if (!turn) return (await workOf(stage)).runTask?.(input);
  const state = await createState(stage, input, turn.saved);
  const replies = turn.letters.map(({ message, samples }) => state.handle(message, samples));
  return { replies, saved: state.save() } satisfies TurnResult;
}

/** A state on this thread. Letters wait on one promise, and so keep their order. */
export function keepHere(stage: string, setup: unknown): Resident {
  let state: Promise<WorkerState> | undefined;
  return {
    send({ message, samples }): Promise<unknown> {
      state ??= createState(stage, setup);
      return state.then((created) => created.handle(message, samples));
    },
    release(): void {
      state = undefined;
    },
  };
}
