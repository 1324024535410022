// The monitor's status page and metrics, served under the same access rules as the server's.
import type { MonitorStatus } from '../monitor/status.ts';
import { openAccess } from './access/open-access.ts';
import { httpAdapter } from './http/adapter.ts';
import * as replies from './http/replies.ts';
import type { Answer, Route } from './http/route.ts';
import { LazyWorker } from './lazy-worker.ts';
import { toTimeouts } from './limits/timeouts.ts';
import { Turns } from './limits/turns.ts';
import { listen } from './listener.ts';
import type * as renderers from './pages-worker.ts';
import type { HttpParts } from './parts.ts';
import { type AccessSettings, DEFAULTS } from './settings.ts';
import { expose, type Family, sample, toSeconds } from './telemetry/exposition.ts';
import { createLog } from './telemetry/log.ts';
import { Telemetry } from './telemetry/telemetry.ts';

export interface MonitorSite {
  url: string;
  close(): Promise<void>;
}

function familiesOf(status: MonitorStatus): Family[] {
  const alarms = Object.entries(status.alarmCounts).flatMap(([kind, count]) => sample(count, { kind }));
  const attacked = status.attackers.flatMap(({ name, samples }) => sample(samples, { attacker: name }));
  return [
    ['neurand_monitor_samples_total', 'Samples read, each of which the health tests saw.', sample(status.samples)],
    ['neurand_monitor_attacked_samples_total', 'Samples that an attacker read.', attacked],
    ['neurand_monitor_alarm', 'Whether anything was wrong in the last minute.', sample(status.state === 'alarm')],
    ['neurand_monitor_alarms_total', 'Alarms raised.', alarms],
    ['neurand_monitor_claim_bits', 'The min-entropy that the source is held to.', sample(status.claim)],
    ['neurand_monitor_estimate_bits', 'The rolling estimate of min-entropy.', sample(status.estimate)],
    ['neurand_monitor_score_bits', "The predictors' best score.", sample(status.scoreBits)],
    ['neurand_monitor_restarts_total', "Restarts of the attackers' process.", sample(status.restarts)],
    [
      'neurand_monitor_canary_timestamp_seconds',
      'When the self-check last passed.',
      sample(toSeconds(status.canaryCaughtAt)),
    ],
  ];
}

function routesOf(
  status: () => MonitorStatus,
  renderer: LazyWorker<typeof renderers>,
): Record<string, Route<HttpParts>> {
  const turns = new Turns();
  return {
    StatusPage: {
      methods: ['GET'],
      path: '/',
      access: 'browser',
      isPage: true,
      // On another thread, since the health tests must not wait for a plot.
      answer: ({ call }): Answer =>
        turns.take(call.account, call.signal, () => renderer.run('renderMonitorPage', status())).then(replies.page),
    },
    Status: { methods: ['GET'], path: '/v1/status', access: 'browser', answer: (): Answer => replies.json(status()) },
    Liveness: {
      methods: ['GET'],
      path: '/healthz',
      access: 'open',
      answer: (): Answer => replies.json({ status: status().state }),
    },
    Metrics: {
      methods: ['GET'],
      path: '/metrics',
      access: 'browser',
      answer: (): Answer =>
        expose(familiesOf(status())).then(({ text, contentType }) => replies.text(text, contentType)),
    },
  };
}

export async function startMonitorSite(
  given: Partial<AccessSettings> & { httpPort: number },
  status: () => MonitorStatus,
): Promise<MonitorSite> {
  const settings = { ...DEFAULTS, ...given };
  const access = openAccess(settings);
  const log = createLog({ logLevel: 'warn' });
  const lifetime = new AbortController();
  const renderer = new LazyWorker<typeof renderers>('server/pages-worker.js');
  const parts = { ...access, timeouts: toTimeouts(settings), telemetry: new Telemetry(log), closed: lifetime.signal };
  const adapter = httpAdapter(parts, {
    routes: routesOf(status, renderer),
    example: '/metrics',
    isDraining: () => false,
  });
  const listener = await listen(adapter, access.address, settings.httpPort, access.certificate !== undefined, log);
  access.watchFiles(log, lifetime.signal);
  return {
    url: listener.url,
    close(): Promise<void> {
      lifetime.abort();
      listener.close();
      return renderer.close();
    },
  };
}
