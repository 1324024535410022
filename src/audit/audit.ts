// Reads an input once into the engine, and looks at the verdict each time that the input has doubled.
import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { NeurandError } from '../core/error.ts';
import type { SampleSource } from '../sources/samples.ts';
import { AuditRun, type AuditSetup, prepareAudit } from './engine.ts';
import { openInput } from './open-input.ts';
import { type AuditInput, type AuditOptions, checkOptions } from './options.ts';
import type { AuditReport, Coverage } from './report.ts';
import { createWorkerPool } from './tasks/worker-pool.ts';

/** The samples at the first look, and the most that are read in one turn of the event loop. */
const SLICE_SAMPLES: number = 2 ** 20;

/** Resolves to the reason why the input was not read to its end, if there is one. */
async function readInto(run: AuditRun, source: SampleSource, options: AuditOptions): Promise<Coverage['stoppedBy']> {
  const { size, signal, stop, onProgress, onLook } = options;
  const mostSamples = Math.floor((8 * (size ?? Number.POSITIVE_INFINITY)) / source.description.bitsPerSample);
  let nextLook = SLICE_SAMPLES;
  for await (const chunk of source.chunks) {
    for (let start = 0; start < chunk.length; ) {
      signal?.throwIfAborted();
      if (run.samples === nextLook) {
        const report = await run.look('glance');
        onLook?.(report);
        const { stopsAtFailure = size === undefined && source.progress() === undefined } = options;
        if (stopsAtFailure && report.verdict === 'fail') return 'failure';
        nextLook *= 2;
      }
      const room = Math.min(SLICE_SAMPLES - (run.samples % SLICE_SAMPLES), mostSamples - run.samples);
      const slice = chunk.subarray(start, start + room);
      start += slice.length;
      await run.push(slice);
      const { samples } = run;
      const share = size === undefined ? source.progress() : Math.max(source.progress() ?? 0, samples / mostSamples);
      onProgress?.({ phase: 'reading', samples, share });
      if (samples === mostSamples) return undefined;
      // A source in memory never waits, and would keep the workers' replies and the signals from being heard.
      if (samples % SLICE_SAMPLES === 0) await nextTurn();
    }
  }
  return stop?.aborted ? 'request' : undefined;
}

async function auditInput(input: AuditInput, options: AuditOptions, setup: AuditSetup): Promise<AuditReport> {
  const { source, origin } = await openInput(input, options);
  let run: AuditRun;
  try {
    run = new AuditRun(source, setup);
  } catch (error) {
    // A stage that refuses this source must leave no file open. Leaving a loop over the chunks closes it.
    for await (const _ of source.chunks) break;
    throw error;
  }
  try {
    const stoppedBy = await readInto(run, source, options);
    const onShare = (share: number): void => options.onProgress?.({ phase: 'finishing', samples: run.samples, share });
    if (!stoppedBy) return { ...(await run.finish(onShare)), ...origin };
    // The data chose this moment, so it counts as an early look.
    const report = await run.look('thorough', onShare);
    return { ...report, coverage: { ...report.coverage, stoppedBy }, ...origin };
  } finally {
    run.close();
  }
}

/** Rejects as soon as the signal aborts, even while `work` waits on a silent pipe. */
export async function unlessAborted<Result>(
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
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
    return await unlessAborted(options.signal, async () =>
      auditInput(input, options, await prepareAudit({ ...options, runner })),
    );
  } finally {
    if (runner !== options.runner) await runner.close();
  }
}
