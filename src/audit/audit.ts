// Reads a source once, hands each chunk to every stage, and gathers their checks into a verdict.
import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { NeurandError } from '../core/error.ts';
import type { SampleSource, Symbols } from '../sources/samples.ts';
import { Constancy } from './constancy.ts';
import { openInput } from './open-input.ts';
import { type AuditInput, type AuditOptions, checkOptions } from './options.ts';
import { type AuditReport, REPORT_FORMAT_VERSION } from './report.ts';
import { STAGE_NAMES, type StageName } from './stages/names.ts';
import { CONSTANCY_SHARE, FALSE_ALARM_BUDGET, STAGES } from './stages/registry.ts';
import { SampleHead } from './stages/sample-head.ts';
import type { StageRun } from './stages/stage.ts';
import { Dispatcher } from './tasks/dispatcher.ts';
import { createWorkerPool } from './tasks/worker-pool.ts';
import { conclude } from './verdict.ts';

/** The most that a stage is handed at once. It bounds the work between two turns of the event loop. */
const SLICE_SAMPLES: number = 2 ** 20;
/** What the diagnosis of a failure reads. */
const DIAGNOSED_SAMPLES: number = 2 ** 18;

/** The source's samples in slices. Leaving a loop over them closes the source. */
async function* slicesOf(source: SampleSource, { signal, onProgress }: AuditOptions): AsyncGenerator<Symbols> {
  let samples = 0;
  for await (const chunk of source.chunks) {
    for (let start = 0; start < chunk.length; start += SLICE_SAMPLES) {
      signal?.throwIfAborted();
      const slice = chunk.subarray(start, start + SLICE_SAMPLES);
      yield slice;
      samples += slice.length;
      onProgress?.({ phase: 'reading', samples, share: source.progress() });
      // A source in memory never waits, and would keep the workers' replies and the abort signal from being heard.
      if (samples % SLICE_SAMPLES < slice.length) await nextTurn();
    }
  }
}

async function runStages(input: AuditInput, options: AuditOptions, dispatcher: Dispatcher): Promise<AuditReport> {
  const names: StageName[] = STAGE_NAMES.filter((name) => options.only?.includes(name) ?? true);
  const stages = await Promise.all(names.map((name) => STAGES[name].load()));
  for (const stage of stages) stage.checkOptions?.(options);

  const pictures = options.pictures ? await import('./pictures/index.ts') : undefined;

  const { source, origin } = await openInput(input, options);
  const start = (name: StageName, index: number): StageRun =>
    stages[index].start({
      description: source.description,
      options,
      budget: FALSE_ALARM_BUDGET * STAGES[name].share,
      // A queue's workers may join while the audit runs.
      get concurrency(): number {
        return dispatcher.concurrency;
      },
      run: (task, hints) => dispatcher.run({ stage: name, input: task }, hints),
    });
  const constancy = new Constancy();
  const head = new SampleHead(source.description.bitsPerSample, DIAGNOSED_SAMPLES);
  let runs: StageRun[] | undefined;
  let samples = 0;
  for await (const slice of slicesOf(source, options)) {
    // Inside the loop, so that a stage which refuses this source leaves no file open.
    runs ??= [...names.map(start), ...(pictures ? [pictures.startPictures(source.description)] : [])];
    for (const run of runs) await run.push(slice);
    constancy.push(slice);
    head.push(slice);
    samples += slice.length;
  }
  if (!runs) throw new NeurandError('INVALID_INPUT', 'the input holds no samples');

  dispatcher.watch((share) => options.onProgress?.({ phase: 'finishing', samples, share }));
  const results = await Promise.all(runs.map((run) => run.finish(samples)));
  const checks: AuditReport['checks'] = [
    ...constancy
      .failures(source.description, samples, FALSE_ALARM_BUDGET * CONSTANCY_SHARE)
      .map((check) => ({ stage: 'input' as const, ...check })),
    ...results.flatMap((result, index) => result.checks.map((check) => ({ stage: names[index], ...check }))),
  ];
  const described = { ...source.description, samples };
  const report: AuditReport = {
    formatVersion: REPORT_FORMAT_VERSION,
    ...conclude(checks, described),
    falseAlarmBudget: FALSE_ALARM_BUDGET,
    input: described,
    ...origin,
    checks,
  };
  const explanation = report.verdict === 'fail' && {
    diagnosis: (await import('./pictures/diagnosis.ts')).diagnose(head.samples, described),
  };
  return Object.assign(report, explanation, ...results.map(({ sections }) => sections));
}

/** Rejects as soon as the signal aborts, even while `work` waits on a silent pipe. */
async function unlessAborted<Result>(signal: AbortSignal | undefined, work: () => Promise<Result>): Promise<Result> {
  if (!signal) return work();
  const finished = new AbortController();
  try {
    signal.throwIfAborted();
    const aborted = once(signal, 'abort', { signal: finished.signal }).then(() => Promise.reject(signal.reason));
    return await Promise.race([work(), aborted]);
  } catch (error) {
    throw signal.aborted ? new NeurandError('CANCELLED', 'the audit was cancelled', { cause: signal.reason }) : error;
  } finally {
    finished.abort();
  }
}

export async function audit(input: AuditInput, options: AuditOptions = {}): Promise<AuditReport> {
  checkOptions(options);
  const runner = options.runner ?? createWorkerPool(options.workers);
  try {
    return await unlessAborted(options.signal, () => runStages(input, options, new Dispatcher(runner)));
  } finally {
    if (runner !== options.runner) await runner.close();
  }
}
