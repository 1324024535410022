// Runs a server's audits, each in a process of low priority.

import type { AuditReport } from '../../audit/report.ts';
import { NeurandError } from '../../core/error.ts';
import { type Model, toModelData } from '../../generator/model.ts';
import { Subprocess } from '../../sentry/subprocess.ts';
import type { AuditPlan, SelfTestOptions } from '../interface.ts';
import { tryLock } from './lock.ts';
import { lowerPriority } from './priority.ts';
import { auditAndConfirm, type Procedure } from './procedure.ts';
import type { Audit, Trigger } from './reports.ts';
import type { AuditRequest } from './worker.ts';

/** Generous, since a busy machine gives such a process little time; but it ends before the next night. */
const TIMEOUT_MS: number = 20 * 3600 * 1000;

export interface AuditorOptions extends Omit<Procedure, 'run' | 'signal'> {
  lockFolder: string;
  plan: AuditPlan;
  closing: AbortSignal;
}

async function runInSubprocess(
  request: AuditRequest,
  trigger: Trigger,
  signals: AbortSignal[],
  onProgress?: (share: number) => void,
): Promise<AuditReport> {
  const worker: Subprocess<AuditRequest, AuditReport> = new Subprocess('guard/audits/worker.js');
  try {
    if (worker.pid !== undefined) lowerPriority(worker.pid, trigger);
    onProgress?.(0);
    return await worker.ask(request, { signal: AbortSignal.any(signals), timeoutMs: TIMEOUT_MS, onProgress });
  } finally {
    await worker.stop();
  }
}

export class Auditor {
  readonly #options: AuditorOptions;
  #selfTest: Promise<Audit> | undefined;

  constructor(options: AuditorOptions) {
    this.#options = options;
  }

  /** Resolves once no self-test is running. */
  async idle(): Promise<void> {
    await this.#selfTest?.catch(() => {});
  }

  /** The caller holds the lock. */
  run(model: Model, trigger: Trigger, lockLost: AbortSignal, caller?: SelfTestOptions): Promise<Audit> {
    const { plan, closing } = this.#options;
    const run: Procedure['run'] = (labelled, kind) => {
      // A failure is confirmed even if the caller has gone.
      const follower = kind === 'confirmation' ? undefined : caller;
      const signals = [closing, lockLost, ...(follower ? [follower.signal] : [])];
      return runInSubprocess({ model: toModelData(model), plan: labelled }, kind, signals, follower?.onProgress);
    };
    return auditAndConfirm(model, trigger, plan, {
      ...this.#options,
      run,
      signal: AbortSignal.any([closing, lockLost]),
    });
  }

  async selfTest(model: Model, { signal, onProgress }: SelfTestOptions): Promise<Audit> {
    const { lockFolder, closing, onEvent } = this.#options;
    const lock = tryLock(lockFolder);
    if (!lock) throw new NeurandError('RESOURCE_EXHAUSTED', 'another audit is running; try again when it has finished');
    try {
      this.#selfTest = this.run(model, 'self-test', lock.lost, { signal, onProgress }).finally(lock.release);
      return await this.#selfTest;
    } catch (cause) {
      if (closing.aborted) throw closing.reason;
      if (signal.aborted) throw new NeurandError('CANCELLED', 'the self-test was cancelled', { cause });
      const message = `the self-test of ${model.info.name} did not finish: ${(cause as Error).message}`;
      onEvent({ level: 'error', model: model.info.name, message });
      throw new NeurandError('INTERNAL', "the self-test did not finish; the server's log has the cause", { cause });
    }
  }
}
