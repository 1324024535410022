// Joins the three layers (start-up checks, the standing adversary and audits) to the quarantine.
import { setMaxListeners } from 'node:events';
import { checkOptions } from '../audit/options.ts';
import { invalidArgument, NeurandError } from '../core/error.ts';
import type { Model } from '../generator/model.ts';
import type { LogEvent } from '../sentry/events.ts';
import { pause } from '../sentry/pause.ts';
import { LEAST_CPU_SHARE } from '../sentry/round-runner.ts';
import { callWebhook, toWebhookUrl } from '../sentry/webhook.ts';
import type { GuardHealth, Health } from '../wire/evidence.ts';
import { Adversary } from './adversary/adversary.ts';
import { Auditor } from './audits/auditor.ts';
import { Nightly, toSchedule } from './audits/nightly.ts';
import { Reports } from './audits/reports.ts';
import { prepareDataDir } from './data-dir.ts';
import type { Guard, GuardOptions } from './interface.ts';
import { ModelCheck } from './model-check.ts';
import { Quarantine } from './quarantine/quarantine.ts';

/** How often the data directory and the serving instances are looked at. */
const POLL_MS = 1000;

interface Guarded {
  model: Model;
  check: ModelCheck;
}

function checkGuardOptions({ cpuShare, audit: { bytes = 1, ...auditOptions } = {} }: GuardOptions): void {
  if (cpuShare !== 0 && !(cpuShare >= LEAST_CPU_SHARE && cpuShare <= 1)) {
    throw invalidArgument("the guard's CPU share", `0, or from ${LEAST_CPU_SHARE} to 1`, cpuShare);
  }
  if (!Number.isSafeInteger(bytes) || bytes < 1) throw invalidArgument('the audit size', 'at least 1 byte', bytes);
  checkOptions(auditOptions);
}

/** Resolves after the start-up checks, with every model that failed them in quarantine. */
export async function startGuard(options: GuardOptions): Promise<Guard> {
  const { models, cpuShare, onEvent } = options;
  checkGuardOptions(options);
  const schedule = toSchedule(options.auditCron);
  const webhook = options.webhook === undefined ? undefined : toWebhookUrl(options.webhook);
  const folders = await prepareDataDir(options.dataDir);
  const closer = new AbortController();
  const closing = closer.signal;
  setMaxListeners(0, closing);

  const quarantine = new Quarantine(
    folders.quarantine,
    models.map(({ info }) => info),
    {
      onEvent,
      onQuarantined(record, isNew): void {
        if (!webhook || !isNew) return;
        const { name } = record.model;
        const text = `neurand quarantined ${name} because ${record.reason}`;
        const hooks = { onEvent: (event: LogEvent): void => onEvent({ ...event, model: name }), signal: closing };
        callWebhook(webhook, { event: 'quarantine', ...record, text }, hooks);
      },
      beforeLift({ name }): Promise<string | undefined> {
        adversary.forgetEvidence(guardedAs(name).model);
        return guardedAs(name).check.atStart();
      },
    },
  );
  const isQuarantined = ({ info }: Model): boolean => quarantine.signal(info).aborted;
  const guarded: Guarded[] = models.map((model) => ({
    model,
    check: new ModelCheck(model, options.readServed),
  }));
  const adversary = new Adversary(models, {
    cpuShare,
    closing,
    onEvent,
    isServed: (model): boolean => !isQuarantined(model),
    onBroken: ({ info }, reason): Promise<void> => quarantine.impose(info, reason),
  });

  function guardedAs(name: string): Guarded {
    const found = guarded.find(({ model }) => model.info.name === name);
    if (found) return found;
    throw new NeurandError('NOT_FOUND', `model ${JSON.stringify(name.slice(0, 64))} is not served here`);
  }

  await quarantine.sync();
  if (quarantine.trouble) throw new NeurandError('UNAVAILABLE', quarantine.trouble);
  for (const { model, check } of guarded) {
    const reason = isQuarantined(model) ? undefined : await check.atStart();
    if (reason) await quarantine.impose(model.info, reason);
  }

  const reports = new Reports(folders.audits, onEvent);
  const auditor = new Auditor({
    lockFolder: folders.locks,
    plan: options.audit ?? {},
    reports,
    quarantine: (model, reason): Promise<void> => quarantine.impose(model, reason),
    onEvent,
    closing,
  });
  const nightly = schedule && new Nightly(schedule, { models, folders, auditor, isQuarantined, onEvent, closing });
  await nightly?.start();

  function syncDisk(): Promise<void> {
    reports.flush();
    return quarantine.sync();
  }

  async function keepInStep(): Promise<void> {
    while (await pause(POLL_MS, closing)) await syncDisk();
  }

  async function keepChecking({ model, check }: Guarded): Promise<void> {
    while (await pause(POLL_MS, closing)) {
      // A read that fails hands out no bytes, so it is the server's to report.
      const reason = isQuarantined(model) ? undefined : await check.again().catch(() => undefined);
      if (reason) await quarantine.impose(model.info, reason);
    }
  }

  const loops = [keepInStep(), cpuShare > 0 && adversary.run()];
  // Not waited for at the close, since the server may have stopped answering its reads.
  guarded.forEach(keepChecking);

  function guardHealth(): GuardHealth {
    const { runner } = adversary;
    const reason = runner.trouble ?? quarantine.trouble ?? reports.trouble ?? nightly?.trouble;
    const { restarts, canaryCaughtAt } = runner;
    const state = reason ? 'unhealthy' : cpuShare > 0 ? 'watching' : 'off';
    return { state, reason, restarts, canaryCaughtAt, nextAuditAt: nightly?.nextAuditAt };
  }

  function health(): Health {
    const guard = guardHealth();
    const isDegraded = guard.state === 'unhealthy' || models.some(isQuarantined);
    return {
      status: models.every(isQuarantined) ? 'unavailable' : isDegraded ? 'degraded' : 'healthy',
      guard,
      models: models.map((model) => {
        const record = quarantine.record(model.info);
        const held = record && { quarantine: { since: record.since, reason: record.reason } };
        return { ...model.info, ...held, ...adversary.findings(model) };
      }),
    };
  }

  return {
    health,
    quarantineSignal: (name) => quarantine.signal(guardedAs(name).model.info),
    audits: () => reports.list(),
    audit: (id) => reports.get(id),
    selfTest: async (name, caller) => auditor.selfTest(guardedAs(name).model, caller),
    async close(): Promise<void> {
      closer.abort(new NeurandError('UNAVAILABLE', 'the server is shutting down'));
      await Promise.all([...loops, nightly?.stop(), auditor.idle()]);
      // A last try for whatever the disk has refused.
      await syncDisk();
    },
  };
}
