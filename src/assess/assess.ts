// SP 800-90B from a capture to the final figure, in the order of its section 3.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { unlessAborted } from '../audit/audit.ts';
import { DEFAULT_EFFORT } from '../audit/options.ts';
import { attackAll, estimate, estimateBesideControl, examine, type Run } from '../audit/stages/sp800-90b/tasks.ts';
import { Dispatcher } from '../audit/tasks/dispatcher.ts';
import { createWorkerPool } from '../audit/tasks/worker-pool.ts';
import type { EstimateChoice } from '../battery/sp800-90b/assessment.ts';
import { type Dataset, MAX_ASSESSED_SAMPLES, prepareDataset, STANDARD_SAMPLES } from '../battery/sp800-90b/dataset.ts';
import { byColumns } from '../battery/sp800-90b/restart.ts';
import { checkClaim } from '../credit/claim.ts';
import { bestPrediction, type Prediction } from '../credit/credit.ts';
import type { CaptureInput } from '../sources/capture/index.ts';
import { counted, figure } from '../sources/figures.ts';
import type { SourceDescription } from '../sources/samples.ts';
import { MOST_AIS31_BITS, testAis31 } from './ais31.ts';
import { bitsOf, blaming, type Capture, readCapture, readRestarts } from './captures.ts';
import { type Conditioner, chooseConditioner, condition } from './conditioner.ts';
import { healthCutoffs } from './health-cutoffs.ts';
import { testIidTrack } from './iid-track.ts';
import { writeNistFiles } from './nist-files.ts';
import { type AssessOptions, checkOptions } from './options.ts';
import { ASSESSMENT_FORMAT_VERSION, type AssessmentReport, type Findings } from './report.ts';
import { type RestartDatasets, testRestarts, untestedRestarts } from './restart-test.ts';
import { conclude } from './verdict.ts';

interface Inputs {
  capture: Capture;
  sequence: Dataset;
  restarts?: Dataset;
  conditioned?: Capture;
}

type StandardFindings = Pick<Findings, 'assessed' | 'track' | 'initial' | 'estimates' | 'iid' | 'restart'>;

async function readInputs(input: CaptureInput, options: AssessOptions): Promise<Inputs> {
  const { ais31, claim, restarts, conditioned, signal } = options;
  const limitFor = ({ bitsPerSample }: SourceDescription): number =>
    Math.max(MAX_ASSESSED_SAMPLES, ais31 ? Math.ceil(MOST_AIS31_BITS / bitsPerSample) : 0);
  const capture = await readCapture(input, options, limitFor);
  const { samples, description } = capture;
  if (claim !== undefined) checkClaim(claim, description);
  const sequence = prepareDataset(samples, description);
  return {
    capture,
    sequence,
    restarts:
      restarts === undefined
        ? undefined
        : await readRestarts(restarts, options, description, sequence).catch(blaming('restarts')),
    conditioned:
      conditioned === undefined
        ? undefined
        : await readCapture(conditioned, { signal }, () => MAX_ASSESSED_SAMPLES).catch(blaming('conditioned output')),
  };
}

async function applyStandard(
  { sequence, restarts }: Inputs,
  options: AssessOptions,
  run: Run,
): Promise<StandardFindings> {
  const lines: RestartDatasets | undefined =
    restarts?.samples.length === STANDARD_SAMPLES
      ? { rows: restarts, columns: { ...restarts, samples: byColumns(restarts.samples) } }
      : undefined;
  const pause = (): Promise<void> => nextTurn(undefined, { signal: options.signal });
  const iid = options.iid ? await testIidTrack({ sequence, ...lines }, pause) : undefined;
  const track = iid?.passed ? 'iid' : 'non-iid';
  const choice: EstimateChoice | undefined = track === 'iid' ? { only: 'mostCommonValue' } : undefined;
  const estimates = await estimateBesideControl(sequence, run, choice);
  const initial = estimates.assessed && Math.min(estimates.assessed, options.claim ?? Infinity);
  const findings: StandardFindings = { assessed: initial, track, initial, estimates, iid };
  if (!lines || initial === null) return { ...findings, restart: restarts && untestedRestarts(restarts) };

  const estimateLines = async (dataset: Dataset): Promise<number> =>
    (await estimate(dataset, run, { ...choice, view: 'literal' })).assessed ?? 0;
  const restart = await testRestarts(lines, initial, estimateLines);
  const assessed = restart.passed ? Math.min(initial, restart.rows?.estimate ?? 0, restart.columns?.estimate ?? 0) : 0;
  return { ...findings, assessed, restart };
}

async function predict(
  { samples, description }: Capture,
  { effort = DEFAULT_EFFORT }: AssessOptions,
  run: Run,
): Promise<Prediction> {
  const head = samples.subarray(0, MAX_ASSESSED_SAMPLES);
  return bestPrediction(
    ...(await Promise.all([examine(head, description, run), attackAll(head, description, effort, run)])),
  );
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
  const ais31 = options.ais31 ? testAis31(bitsOf(capture).samples) : undefined;
  const outputBits = conditioned && bitsOf(conditioned);
  const output =
    conditioned &&
    (conditioned.description.bitsPerSample <= 8
      ? prepareDataset(conditioned.samples, conditioned.description)
      : outputBits);
  const nistFiles =
    options.nistFiles === undefined
      ? undefined
      : writeNistFiles(options.nistFiles, { 'raw.bin': sequence, 'restart.bin': restarts, 'conditioned.bin': output });

  const [standard, predictors, entropyPerBit] = await Promise.all([
    applyStandard(inputs, options, run),
    options.predictors === false ? undefined : predict(capture, options, run),
    outputBits ? estimate(outputBits, run).then(({ assessed }) => assessed ?? 0) : (options.conditionedEntropy ?? null),
  ]);
  // A conditioner or a cutoff that was sized for more than the predictors leave would be unsafe.
  const entropy = Math.min(standard.assessed ?? 0, predictors?.bitsLeft ?? Infinity);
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
