// What a stage is. Its folder holds `index.ts` (a `Stage`), `work.ts` (a `StageWork`) and `view.ts` (a `StageView`).
import type { Effort } from '../../predictors/predictor.ts';
import type { SampleSource, Symbols } from '../../sources/samples.ts';
import type { Check } from '../check.ts';
import type { TaskHints } from '../tasks/task.ts';
import type { StageView } from './view.ts';

/** How the command line gives an option of `audit()`. */
export interface Flag {
  /** In commander's syntax, such as `--claim <bits>` or `--no-estimates`. */
  usage: string;
  help: string;
  /** Left out for a switch, and for plain text. `settings` are NAME=NUMBER pairs. */
  value?: 'whole number' | 'decimal' | 'list' | 'settings';
  /** It asks for a result, which would be missing in silence if the stage were left out. So that is refused. */
  needsStage?: boolean;
}

/** Every command loads this, so it imports only types, and loads the rest on demand. */
export interface Stage<Name extends string = string, Options = unknown, Sections = unknown> {
  name: Name;
  flags: Record<keyof Options, Flag>;
  work(): Promise<StageWork<Options, Sections>>;
  /** Null for a stage whose checks say it all. */
  view: (() => Promise<StageView<Sections>>) | null;
}

export interface StageWork<Options = unknown, Sections = unknown> {
  /** Refuses bad options before any input is read. */
  checkOptions?(options: Options & SharedOptions): void;
  start(context: StageContext<Options>): StageRun<Sections>;
  /** Runs on a worker, for `context.run`. A pure function of its input. */
  runTask?(input: unknown): unknown;
  /** Runs on a worker, for `context.keep`. With `saved`, it goes on from where an earlier state's `save` left off. */
  createState?(setup: unknown, saved?: unknown): WorkerState;
}

export interface SharedOptions {
  effort: Effort;
}

/** All that a source says about itself, beside its samples. */
export type SourceFacts = Omit<SampleSource, 'chunks' | 'progress'>;

export interface StageContext<Options = unknown> extends SourceFacts {
  options: Options & SharedOptions;
  /** Whether `only` asked for this stage by name. */
  isNamed: boolean;
  /** How many tasks run at once. Results must not depend on it. */
  concurrency: number;
  /** Has `runTask` called on whichever worker is free. The input is plain data, and holds no part of a pushed block. */
  run<Output>(input: unknown, hints?: TaskHints): Promise<Output>;
  /** Has `createState` called on a worker. States are spread over the workers, and freed when the audit ends. */
  keep<Message, Reply>(setup: unknown): KeptState<Message, Reply>;
}

/** Messages, replies and what `save` returns are plain data: they survive `structuredClone`. */
export interface WorkerState<Message = unknown, Reply = unknown> {
  /** `samples` are gone once it returns. */
  handle(message: Message, samples?: Symbols): Reply;
  /** Never called on threads, where a state stays put. On a queue it travels with its tasks, so no worker is missed. */
  save(): unknown;
}

export interface KeptState<Message, Reply> {
  /** Messages are handled in order. A pushed block, or a part of one, reaches a thread as `samples` without a copy. */
  send(message: Message, samples?: Symbols): Promise<Reply>;
}

export interface StageRun<Sections = unknown> {
  /**
   * Takes the next block, of 4 MiB unless an answer cut it short. The block's memory is used again once the promise
   * settles, so copy what you keep. Later blocks come before then, and reading waits when 4 are unsettled.
   */
  push(block: Symbols): unknown;
  /** Judges all that was pushed, and may be asked again later. Every push has settled, and none comes meanwhile. */
  answer(question: Question): Promise<Answer<Sections>>;
}

export interface Question {
  samples: number;
  /** This answer's share of the false-alarm budget. The budgets of its checks sum to no more. */
  budget: number;
  /** A `glance` comes at each doubling of the input, so it leaves out costly work. Nothing follows the `last`. */
  kind: 'glance' | 'thorough' | 'last';
  /** What a stage that is listed earlier in the registry answers to the same question. Undefined if it is left out. */
  sectionsOf<Sections>(stage: Stage<string, never, Sections>): Promise<Sections | undefined>;
}

/** A kind of bad generator that a stage finds, but could not have found in this audit. */
export interface Unreached {
  /** In the plural, such as "Mersenne Twisters". */
  kind: string;
  /** Null when more samples alone would not help. */
  samplesNeeded: number | null;
}

export interface Answer<Sections = unknown> {
  checks: Check[];
  /** Fields of the report. They are optional, since the stage may be left out. */
  sections: Sections;
  /** How many of the samples its checks read. */
  samplesRead: number;
  outOfReach?: Unreached[];
}
