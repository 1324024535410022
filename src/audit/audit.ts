// Reads an input once into the engine, and looks at the verdict each time that the input has doubled.
import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { NeurandError } from '../core/error.ts';
import type { SampleSource } from '../sources/samples.ts';
import { AuditRun, type AuditSetup, prepareAudit } from './engine.ts';
import { openInput } from './open-input.ts';
import { type AuditInput, type AuditOptions, checkOptions } from './options.ts';
import type { AuditReport } from './report.ts';
import { createWorkerPool } from './tasks/worker-pool.ts';

/** The samples at the first look, and the most that are read in one turn of the event loop. */
const SLICE_SAMPLES: number = 2 ** 20;

async function readInto(run: AuditRun, source: SampleSource, { signal, onProgress }: AuditOptions): Promise<void> {
  let nextLook = SLICE_SAMPLES;
  for await (const chunk of source.chunks) {
    for (let start = 0; start < chunk.length; ) {
      signal?.throwIfAborted();
      if (run.samples === nextLook) {
        await run.look('glance');
        nextLook *= 2;
      }
      const slice = chunk.subarray(start, start + SLICE_SAMPLES - (run.samples % SLICE_SAMPLES));
      start += slice.length;
      await run.push(slice);
      onProgress?.({ phase: 'reading', samples: run.samples, share: source.progress() });
      // A source in memory never waits, and would keep the workers' replies and the abort signal from being heard.
      if (run.samples % SLICE_SAMPLES === 0) await nextTurn();
    }
  }
}

async function auditInput(input: AuditInput, options: AuditOptions, setup: AuditSetup): Promise<AuditReport> {
  const { source, origin } = await openInput(input, options);
  let run: AuditRun | undefined;
  try {
    run = new AuditRun(source, setup);
    await readInto(run, source, options);
    const { samples } = run;
    return {
      ...(await run.finish((share) => options.onProgress?.({ phase: 'finishing', samples, share }))),
      ...origin,
    };
  } finally {
    run?.close();
    // A stage that refuses this source must leave no file open.
    await source.chunks[Symbol.asyncIterator]().return?.();
  }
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
    return await unlessAborted(options.signal, async () =>
      auditInput(input, options, await prepareAudit({ ...options, runner })),
    );
  } finally {
    if (runner !== options.runner) await runner.close();
  }
}
