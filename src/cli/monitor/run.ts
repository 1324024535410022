import { join, resolve } from 'node:path';
import { prepareFolders } from '../../guard/data-dir.ts';
import { openLiveInput, streamInput } from '../../monitor/live-input.ts';
import { Monitor } from '../../monitor/monitor.ts';
import { findPredictor } from '../../predictors/registry.ts';
import { toWebhookUrl } from '../../sentry/webhook.ts';
import type { MonitorSite } from '../../server/monitor-site.ts';
import type { AccessSettings } from '../../server/settings.ts';
import { READING_OPTIONS, type ReadingOptions } from '../../sources/capture/options.ts';
import { EXIT_CODES } from '../exit-codes.ts';
import { takeTokens } from '../service-options.ts';
import { Terminal } from './terminal.ts';

export interface MonitorFlags extends ReadingOptions, Partial<AccessSettings> {
  claim?: number;
  silence: number;
  keepGoing?: boolean;
  cpu: number;
  predictor?: string[];
  json?: boolean;
  httpPort?: number;
  webhook?: string;
  dataDir: string;
}

export async function runMonitor(file: string, flags: MonitorFlags): Promise<void> {
  const { claim, keepGoing, predictor: predictors, httpPort, dataDir } = flags;
  const tokens = takeTokens();
  // All that can be refused is refused now, and not when the source has failed.
  for (const name of predictors ?? []) findPredictor(name);
  const webhook = flags.webhook === undefined ? undefined : toWebhookUrl(flags.webhook);
  const folder = join(resolve(dataDir), 'alarms');
  await prepareFolders(dataDir, [folder]);

  const terminal = new Terminal(flags.json === true);
  const monitor = new Monitor(file === '-' ? streamInput(process.stdin) : openLiveInput(file), {
    source: file === '-' ? 'standard input' : file,
    reading: Object.fromEntries(READING_OPTIONS.map((name) => [name, flags[name]])),
    claim,
    predictors,
    cpuShare: flags.cpu,
    silenceMs: 1000 * flags.silence,
    keepGoing,
    folder,
    webhook,
    onEvent: ({ message }): void => terminal.say(message),
    onAlarm(alarm): void {
      process.exitCode = EXIT_CODES.fail;
      terminal.announce(alarm);
    },
  });
  const status = monitor.status.bind(monitor);
  let site: MonitorSite | undefined;
  if (httpPort !== undefined) {
    const { startMonitorSite } = await import('../../server/monitor-site.ts');
    site = await startMonitorSite({ ...flags, httpPort, tokens }, status);
    terminal.say(`the status page is at ${site.url}`);
  }

  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => monitor.stop());
  const stopDrawing = terminal.keepDrawing(status);
  await monitor.run().finally(stopDrawing);
  terminal.conclude(status());
  await site?.close();
}
