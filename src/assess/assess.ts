// SP 800-90B for one source, from its captures to the report.
import { unlessAborted } from '../audit/audit.ts';
import { DEFAULT_EFFORT } from '../audit/options.ts';
import { attackAll, estimate, examine, findGenerator, type Run } from '../audit/stages/sp800-90b/tasks.ts';
import { Dispatcher } from '../audit/tasks/dispatcher.ts';
import { createWorkerPool } from '../audit/tasks/worker-pool.ts';
import { type Dataset, MAX_ASSESSED_SAMPLES, STANDARD_SAMPLES } from '../battery/sp800-90b/dataset.ts';
import { bestPrediction, type Prediction } from '../credit/credit.ts';
import type { CaptureInput } from '../sources/capture/index.ts';
import { counted, figure } from '../sources/figures.ts';
import { testAis31 } from './ais31.ts';
import { bitsOf, type Capture, type Inputs, readInputs } from './captures.ts';
import { type Conditioner, chooseConditioner, condition } from './conditioner.ts';
import { findFinalFigure } from './final-figure.ts';
import { healthCutoffs } from './health-cutoffs.ts';
import { writeNistFiles } from './nist-files.ts';
import { type AssessOptions, checkOptions } from './options.ts';
import { ASSESSMENT_FORMAT_VERSION, type AssessmentReport, type Findings } from './report.ts';
import { conclude, creditOf } from './verdict.ts';

async function predict(
  { samples, description }: Capture,
  { effort = DEFAULT_EFFORT }: AssessOptions,
  run: Run,
): Promise<Prediction> {
  const head = samples.subarray(0, MAX_ASSESSED_SAMPLES);
  return bestPrediction(
    ...(await Promise.all([
      examine(head, description, run),
      attackAll(head, description, effort, run),
      findGenerator(head, description, run),
    ])),
  );
}

async function estimatePerBit(output: Dataset, run: Run): Promise<number> {
  return (await estimate(bitsOf(output.samples, output), run)).assessed ?? 0;
}

function shortfallsOf({ sequence, conditioned }: Inputs, { iid, restart, ais31 }: Partial<Findings>): string[] {
  const lacking = (name: string, { length }: ArrayLike<number>): string | false =>
    length < STANDARD_SAMPLES &&
    `${name} holds ${counted(length, 'sample')}, where SP 800-90B asks for ${figure(STANDARD_SAMPLES)}`;
  return [
    lacking('the capture', sequence.samples),
    conditioned && lacking('the conditioned output', conditioned.samples),
    ...[iid, restart].map((section) => section?.passed === null && section.reason),
    ais31?.bitsNeeded && `AIS 31's tests need ${figure(ais31.bitsNeeded)} bits`,
  ].filter((shortfall) => typeof shortfall === 'string');
}

async function examineSource(
  inputs: Inputs,
  options: AssessOptions,
  conditioner: Conditioner | undefined,
  run: Run,
): Promise<Findings> {
  const { capture, sequence, restarts, conditioned } = inputs;
  const { description, samples, isCut } = capture;
  const ais31 = options.ais31 ? testAis31(bitsOf(samples, description).samples) : undefined;
  const nistFiles =
    options.nistFiles === undefined
      ? undefined
      : writeNistFiles(options.nistFiles, {
          'raw.bin': sequence,
          'restart.bin': restarts,
          'conditioned.bin': conditioned,
        });

  const [standard, predictors, entropyPerBit] = await Promise.all([
    findFinalFigure(inputs, options, run),
    options.predictors === false ? undefined : predict(capture, options, run),
    conditioned ? estimatePerBit(conditioned, run) : (options.conditionedEntropy ?? null),
  ]);
  const entropy = creditOf({ ...standard, predictors });
  const notes = [
    ...description.notes,
    ...(isCut ? [`Only the first ${figure(samples.length)} samples were read.`] : []),
  ];
  return {
    ...standard,
    claim: options.claim ?? null,
    input: { ...description, notes, samples: samples.length },
    predictors,
    ...(entropy > 0 && {
      conditioning: conditioner && condition(conditioner, entropy, description.bitsPerSample, entropyPerBit),
      healthCutoffs: healthCutoffs(entropy, description.alphabetSize),
    }),
    ais31,
    nistFiles,
    shortfalls: shortfallsOf(inputs, { ...standard, ais31 }),
  };
}

export async function assess(input: CaptureInput, options: AssessOptions = {}): Promise<AssessmentReport> {
  checkOptions(options);
  const conditioner = chooseConditioner(options);
  const runner = createWorkerPool();
  const dispatcher = new Dispatcher(runner);
  const run: Run = (task, hints) => dispatcher.run({ stage: 'sp800-90b', input: task }, hints) as Promise<never>;
  try {
    const findings = await unlessAborted(options.signal, async () =>
      examineSource(await readInputs(input, options), options, conditioner, run),
    );
    return { formatVersion: ASSESSMENT_FORMAT_VERSION, ...conclude(findings), ...findings };
  } finally {
    await runner.close();
  }
}
