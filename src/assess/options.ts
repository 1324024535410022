import { checkOptionNames } from '../core/arguments.ts';
import { invalidArgument } from '../core/error.ts';
import { EFFORTS, type Effort } from '../predictors/predictor.ts';
import type { CaptureInput, ReadingOptions } from '../sources/capture/index.ts';
import { READING_OPTIONS } from '../sources/capture/options.ts';

export interface ConditionerOptions {
  /** A vetted function such as `sha-256`, or `vetted` or `unvetted` for any other. */
  conditioner?: string;
  /** The bits that go in for each output. By default, enough samples to hold 64 bits more entropy than comes out. */
  conditionerIn?: number;
  /** The bits that come out. A named function knows its own. */
  conditionerOut?: number;
  /** Its narrowest internal width in bits. That of its output by default. */
  conditionerWidth?: number;
  /** A capture of an unvetted function's output. It is read without the reading options. */
  conditioned?: CaptureInput;
  /** The min-entropy per bit of an unvetted function's output, in place of `conditioned`. */
  conditionedEntropy?: number;
}

/** The reading options apply to the samples and to `restarts`. */
export interface AssessOptions extends ReadingOptions, ConditionerOptions {
  /** The min-entropy, in bits per sample, that the maker's own model of the source gives. */
  claim?: number;
  /** Claims that the samples are independent and identically distributed, and tests that. */
  iid?: boolean;
  /** A capture of 1,000 restarts of 1,000 samples, one restart after another. */
  restarts?: CaptureInput;
  /** Adds AIS 31's tests T1 to T4, on the bits of the samples. */
  ais31?: boolean;
  /** False leaves out neurand's own predictors, which the standard does not ask for. */
  predictors?: boolean;
  /** How many samples and steps each predictor gets. `standard` by default. */
  effort?: Effort;
  /** A folder for the files that NIST's validation takes. It is made if need be, and no file in it is replaced. */
  nistFiles?: string;
  signal?: AbortSignal;
}

const SWITCHES = ['iid', 'ais31', 'predictors'] as const;
const OPTION_NAMES: (keyof AssessOptions)[] = [
  ...READING_OPTIONS,
  ...SWITCHES,
  ...([
    'conditioner',
    'conditionerIn',
    'conditionerOut',
    'conditionerWidth',
    'conditioned',
    'conditionedEntropy',
  ] as const),
  ...(['claim', 'restarts', 'effort', 'nistFiles', 'signal'] as const),
];

export function checkOptions(options: AssessOptions): void {
  checkOptionNames(options, OPTION_NAMES);
  for (const name of SWITCHES) {
    if (typeof (options[name] ?? false) !== 'boolean') throw invalidArgument(name, 'true or false');
  }
  const { effort, quantize, restarts } = options;
  if (effort !== undefined && !EFFORTS.includes(effort))
    throw invalidArgument('effort', `one of ${EFFORTS.join(', ')}`, effort);
  if (quantize !== undefined && restarts !== undefined) {
    throw invalidArgument(
      'quantize',
      'left out when restarts are given, since each capture would get a scale of its own',
    );
  }
}
