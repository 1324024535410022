import type { Client } from '../../sdk/index.ts';
import { checkInteger, checkOptionNames } from '../core/arguments.ts';
import { invalidArgument } from '../core/error.ts';
import type { Model } from '../generator/model.ts';
import { EFFORTS, type Effort } from '../predictors/predictor.ts';
import type { CaptureInput, ReadingOptions } from '../sources/capture/index.ts';
import { READING_OPTIONS } from '../sources/capture/options.ts';
import type { NumbersInput } from './numbers.ts';
import type { AuditReport } from './report.ts';
import { STAGE_NAMES, STAGES, type StageName, type StageOptions } from './stages/registry.ts';
import type { Flag } from './stages/stage.ts';
import type { TaskRunner } from './tasks/task.ts';

export const DEFAULT_EFFORT: Effort = 'standard';
/** 100 sequences. */
export const DEFAULT_MODEL_BYTES = 12_500_000;
export const DEFAULT_SOURCE_BYTES: number = 4 * 2 ** 20;
const MAX_WORKERS = 256;

const OPTION_NAMES: string[] = [
  ...READING_OPTIONS,
  ...STAGES.flatMap(({ stage }) => Object.keys(stage.flags)),
  ...[
    'only',
    'effort',
    'pictures',
    'size',
    'stopsAtFailure',
    'workers',
    'runner',
    'signal',
    'stop',
    'onProgress',
    'onLook',
  ],
];

export interface ModelInput {
  /** A shipped model's name, the path of a model folder, or a model that is already loaded. */
  model: string | Model;
  bytes?: number;
  /** Chooses the audit key, so that another label gives fresh data. */
  label?: string;
}

export interface SourceInput {
  /** A classic generator or a simulated device, such as `lcg:m=2^24`. */
  source: string;
  bytes?: number;
}

export interface ServerInput {
  /** The caller closes it. */
  client: Client;
  /** One of the server's models. Its first by default. */
  model?: string;
  bytes?: number;
  /** Chooses the seed, so that an audit can be repeated. Without it, each audit draws a fresh one. */
  label?: string;
}

export type AuditInput = CaptureInput | NumbersInput | ModelInput | SourceInput | ServerInput;

export interface AuditProgress {
  /**
   * `opening` works out how a capture is written. `finishing` is the work that has to wait for the end of the input.
   */
  phase: 'opening' | 'reading' | 'finishing';
  samples: number;
  /** Of this phase, 0 to 1. Undefined while reading an input of unknown size. */
  share: number | undefined;
}

/** What is checked, and how hard. Each stage adds options of its own. */
export interface CheckOptions extends StageOptions {
  /** The stages to run. All by default. */
  only?: readonly StageName[];
  /** How many samples and steps each predictor gets. `full` also runs the papers' networks. `standard` by default. */
  effort?: Effort;
  /** Adds the numbers that `auditPage` draws its first pictures from. */
  pictures?: boolean;
}

export interface AuditOptions extends ReadingOptions, CheckOptions {
  /** The most bytes of samples to read. A function is called 2^20 times by default. */
  size?: number;
  /** Stops reading at the first look that fails. That is the default for an input whose end is not known. */
  stopsAtFailure?: boolean;
  /** The most worker threads to start. */
  workers?: number;
  /** Runs the tasks in place of a pool of this audit's own. The caller closes it. */
  runner?: TaskRunner;
  /** Cancels the audit. */
  signal?: AbortSignal;
  /** Stops the reading, and has the audit resolve to the report so far. */
  stop?: AbortSignal;
  onProgress?: (progress: AuditProgress) => void;
  /** Hears a quick report each time that the input has doubled, from 2^20 samples on. */
  onLook?: (report: AuditReport) => void;
}

/** Each stage checks the options that it alone uses. */
export function checkOptions(options: AuditOptions): void {
  checkOptionNames(options, OPTION_NAMES);
  const { only, workers, effort, size } = options;
  if (effort !== undefined && !EFFORTS.includes(effort))
    throw invalidArgument('effort', `one of ${EFFORTS.join(', ')}`, effort);
  if (workers !== undefined) checkInteger('workers', workers, 1, MAX_WORKERS);
  if (size !== undefined) checkInteger('size', size, 1, Number.MAX_SAFE_INTEGER);
  if (only === undefined) return;
  if (!Array.isArray(only) || only.length === 0 || only.some((name) => !STAGE_NAMES.includes(name))) {
    throw invalidArgument('only', `a list of stages from ${STAGE_NAMES.join(', ')}`, String(only));
  }
  for (const { stage } of STAGES.filter(({ stage }) => !only.includes(stage.name))) {
    for (const [name, { needsStage }] of Object.entries<Flag>(stage.flags)) {
      if (needsStage && options[name as keyof StageOptions]) {
        throw invalidArgument(name, `left out unless the ${stage.name} stage runs`);
      }
    }
  }
}
