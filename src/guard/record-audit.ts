// The nightly audit for outside schedulers. A server that shares the directory lists the report and obeys the verdict.
import { existsSync } from 'node:fs';
import type { Model } from '../generator/model.ts';
import type { OnEvent } from '../sentry/events.ts';
import { auditModel } from './audits/audit-model.ts';
import { tryLock, waitForLock } from './audits/lock.ts';
import { auditAndConfirm } from './audits/procedure.ts';
import { type Audit, Reports } from './audits/reports.ts';
import { foldersOf, prepareDataDir } from './data-dir.ts';
import type { AuditPlan } from './interface.ts';
import { writeQuarantine } from './quarantine/files.ts';

export interface RecordOptions extends AuditPlan {
  dataDir: string;
  onEvent: OnEvent;
}

/** Waits for its turn. A report that cannot be saved is still returned, and still leads to a quarantine. */
export async function recordAudit(
  model: Model,
  { dataDir, onEvent, ...plan }: RecordOptions,
): Promise<{ audit: Audit; isSaved: boolean }> {
  const isNew = !existsSync(foldersOf(dataDir).quarantine);
  const folders = await prepareDataDir(dataDir);
  // With a mistyped path, a quarantine would reach no server.
  if (isNew) onEvent({ level: 'warn', message: `${dataDir} is a new data directory, which no server has used` });
  const reports = new Reports(folders.audits, onEvent);
  let lock = tryLock(folders.locks);
  if (!lock) onEvent({ level: 'info', message: 'waiting for another audit to finish' });
  lock ??= await waitForLock(folders.locks, plan.signal);
  const signal = AbortSignal.any([lock.lost, plan.signal ?? lock.lost]);
  try {
    const recorded = await auditAndConfirm(model, 'command', plan, {
      reports,
      onEvent,
      signal,
      run: (labelled) => auditModel(model, { ...labelled, signal }),
      async quarantine(info, reason): Promise<void> {
        writeQuarantine(folders.quarantine, { model: info, since: new Date().toISOString(), reason });
        onEvent({ level: 'error', model: info.name, message: `model ${info.name} is quarantined because ${reason}` });
      },
    });
    return { audit: recorded, isSaved: !reports.trouble };
  } finally {
    lock.release();
  }
}
