import type { Symbols } from '../../sources/samples.ts';

/** One call of a kept state's `handle`. */
export interface Letter {
  message: unknown;
  samples?: Symbols;
}

/** Plain data, as is its result: both survive `v8.serialize`, so any thread or machine can run it, any number of times. */
export interface Task {
  stage: string;
  input: unknown;
  /** Between threads, the memory of the input's and the result's typed arrays is handed over, and not copied. */
  movesBuffers?: boolean;
  /** A thread is replaced before it runs a task of another group, so that the memory of the two does not add up. */
  group?: string;
  /** Makes it a turn of a kept state, whose setup is `input`. Its result is then a `TurnResult`. */
  turn?: { saved: unknown; letters: Letter[] };
}

export interface TurnResult {
  replies: unknown[];
  saved: unknown;
}

/** A state that stays on one worker. */
export interface Resident {
  send(letter: Letter): Promise<unknown>;
  release(): void;
}

export interface TaskRunner {
  /** How many tasks it runs at once. It may change during an audit. */
  readonly concurrency: number;
  run(task: Task): Promise<unknown>;
  /** Keeps a stage's state on one worker. With a runner that cannot, the state travels with its tasks. */
  keep?(stage: string, setup: unknown): Resident;
  /** Stops the tasks that are running, and refuses later ones. */
  close(): Promise<void>;
}

export interface TaskHints extends Pick<Task, 'movesBuffers'> {
  /** The task takes less time than a worker takes to start, so the calling thread runs it. */
  isQuick?: boolean;
  /** For a long task: is handed a function to call with the share of the task that is done. */
  follow?(onShare: (share: number) => void): void;
}
