// Every stage, with its share of the false-alarm budget. By the union bound the shares hold however the checks depend
// on each other. A stage that is left out keeps its share, so no check's result depends on `only`.
import { counts } from './counts/index.ts';
import { predictors } from './predictors/index.ts';
import { recovery } from './recovery/index.ts';
import { sp80022 } from './sp800-22/index.ts';
import { sp80090b } from './sp800-90b/index.ts';
import type { Stage } from './stage.ts';
import { streaming } from './streaming/index.ts';
import { tokens } from './tokens/index.ts';
import type { StageView } from './view.ts';

/** Of failures that no double can tell apart, the verdict quotes the first, so the most specific stages lead. */
export const STAGES = [
  { stage: tokens, share: 0.04 },
  { stage: recovery, share: 0.04 },
  { stage: counts, share: 0.08 },
  { stage: predictors, share: 0.3 },
  { stage: streaming, share: 0.25 },
  { stage: sp80022, share: 0.15 },
  { stage: sp80090b, share: 0.03 },
] as const;

type AnyStage = (typeof STAGES)[number]['stage'];
/** Turns a union of functions into the intersection of their parameters. */
type AllOf<Takers> = [Takers] extends [(all: infer All) => void] ? All : never;
type OptionsTaker<Each> = Each extends Stage<string, infer Options, infer _> ? (options: Options) => void : never;
type SectionsTaker<Each> = Each extends Stage<string, infer _, infer Sections> ? (sections: Sections) => void : never;

export type StageName = AnyStage['name'];
export type StageOptions = AllOf<OptionsTaker<AnyStage>>;
export type StageSections = AllOf<SectionsTaker<AnyStage>>;

export const STAGE_NAMES: StageName[] = STAGES.map(({ stage }) => stage.name);

/** Their checks are made for long input, so a verdict on a short one does not wait for them. */
export const LONG_INPUT_STAGES: string[] = [streaming.name];

export function loadViews(): Promise<StageView<StageSections>[]> {
  return Promise.all(STAGES.flatMap(({ stage }) => stage.view?.() ?? []));
}
