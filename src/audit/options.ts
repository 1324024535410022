import type { Client } from '../../sdk/index.ts';
import type { Sp80022Parameters } from '../battery/sp800-22/parameters.ts';
import { checkInteger, checkOptionNames } from '../core/arguments.ts';
import { invalidArgument } from '../core/error.ts';
import type { Model } from '../generator/model.ts';
import { EFFORTS, type Effort } from '../predictors/predictor.ts';
import type { CaptureInput, ReadingOptions } from '../sources/capture/index.ts';
import { STAGE_NAMES, type StageName } from './stages/names.ts';
import type { TaskRunner } from './tasks/task.ts';

export const DEFAULT_SEQUENCE_BITS = 1_000_000;
/** 100 sequences. */
export const DEFAULT_MODEL_BYTES = 12_500_000;
export const DEFAULT_SOURCE_BYTES: number = 4 * 2 ** 20;
const MAX_WORKERS = 256;

export const READING_OPTIONS = ['format', 'bits', 'column', 'skip', 'shift', 'bitOrder', 'quantize'] as const;
const OPTION_NAMES: (keyof AuditOptions)[] = [
  ...READING_OPTIONS,
  ...(['only', 'sequenceBits', 'parameters', 'pValues', 'claim', 'estimates', 'predictors', 'effort'] as const),
  ...(['pictures', 'workers', 'runner', 'signal', 'onProgress'] as const),
];
/** These ask for a result, which would be missing in silence if their stage were left out. */
const STAGE_NEEDED_BY = { pValues: 'sp800-22', claim: 'sp800-90b', predictors: 'predictors' } as const;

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

export type AuditInput = CaptureInput | ModelInput | SourceInput | ServerInput;

export interface AuditProgress {
  /**
   * `opening` works out how a capture is written. `finishing` is the work that has to wait for the end of the input.
   */
  phase: 'opening' | 'reading' | 'finishing';
  samples: number;
  /** Of this phase, 0 to 1. Undefined while reading an input of unknown size. */
  share: number | undefined;
}

export interface AuditOptions extends ReadingOptions {
  /** The stages to run. All by default. */
  only?: readonly StageName[];
  /** The length of an SP 800-22 sequence. */
  sequenceBits?: number;
  /** The block and pattern lengths of SP 800-22's tests. */
  parameters?: Partial<Sp80022Parameters>;
  /** Keeps every sequence's p-values in the report. */
  pValues?: boolean;
  /** The min-entropy, in bits per sample, that the health tests hold the source to. Full entropy by default. */
  claim?: number;
  /** False leaves out SP 800-90B's estimates, which never affect the verdict. */
  estimates?: boolean;
  /** The predictors to run, by name. By default, those that `effort` includes. */
  predictors?: readonly string[];
  /** How many samples and steps each predictor gets. `full` also runs the papers' networks. `standard` by default. */
  effort?: Effort;
  /** Adds the numbers that `auditPage` draws its first pictures from. */
  pictures?: boolean;
  /** The most worker threads to start. */
  workers?: number;
  /** Runs the tasks in place of a pool of this audit's own. The caller closes it. */
  runner?: TaskRunner;
  signal?: AbortSignal;
  onProgress?: (progress: AuditProgress) => void;
}

/** Each stage checks the options that it alone uses. */
export function checkOptions(options: AuditOptions): void {
  checkOptionNames(options, OPTION_NAMES);
  const { only, workers, effort } = options;
  if (effort !== undefined && !EFFORTS.includes(effort))
    throw invalidArgument('effort', `one of ${EFFORTS.join(', ')}`, effort);
  if (workers !== undefined) checkInteger('workers', workers, 1, MAX_WORKERS);
  if (only === undefined) return;
  if (!Array.isArray(only) || only.length === 0 || only.some((name) => !STAGE_NAMES.includes(name))) {
    throw invalidArgument('only', `a list of stages from ${STAGE_NAMES.join(', ')}`, String(only));
  }
  for (const [name, stage] of Object.entries(STAGE_NEEDED_BY)) {
    if (options[name as keyof AuditOptions] && !only.includes(stage)) {
      throw invalidArgument(name, `left out unless the ${stage} stage runs`);
    }
  }
}
