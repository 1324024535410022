import { STAGES, type StageName } from '../stages/registry.ts';

/** Plain data, as is its result: both survive `v8.serialize`, so any thread or machine can run it, any number of times. */
export interface Task {
  stage: StageName;
  input: unknown;
}

export interface TaskRunner {
  /** How many tasks it runs at once. It may change during an audit. */
  readonly concurrency: number;
  run(task: Task): Promise<unknown>;
  /** Stops the tasks that are running, and refuses later ones. */
  close(): Promise<void>;
}

/** The entry point of every worker. */
export async function runTask({ stage, input }: Task): Promise<unknown> {
  return (await STAGES[stage].load()).runTask?.(input);
}
