import type { Model } from '../generator/model.ts';
import { createSeededReader } from '../generator/readers.ts';
import { startGuard } from '../guard/guard.ts';
import type { Guard } from '../guard/interface.ts';
import type { LogEvent, OnEvent } from '../sentry/events.ts';
import { openAccess } from './access/open-access.ts';
import { drain } from './drain.ts';
import { grpcAdapter } from './grpc/adapter.ts';
import { httpAdapter } from './http/adapter.ts';
import { ROUTES } from './http/routes.ts';
import { OpenCalls } from './limits/open-calls.ts';
import { toTimeouts } from './limits/timeouts.ts';
import { type Listener, listen } from './listener.ts';
import { Pages } from './pages.ts';
import type { ServerParts } from './parts.ts';
import { ServedModels } from './served-models.ts';
import { RandomService } from './service.ts';
import { DEFAULTS, type ServerOptions, type Settings } from './settings.ts';
import { createLog } from './telemetry/log.ts';
import { Telemetry } from './telemetry/telemetry.ts';

export interface RunningServer {
  httpUrl: string;
  grpcUrl: string;
  /** Lets running calls finish, and then closes. */
  drain(): Promise<void>;
  /** Drops every connection at once. */
  close(): Promise<void>;
}

async function guardOf(
  settings: Settings,
  served: ServedModels,
  closed: AbortSignal,
  onEvent: OnEvent,
): Promise<Guard> {
  const { models, dataDir, guardCpu, auditCron, audit, webhook } = settings;
  let hasStarted = false;
  const guard = await (settings.startGuard ?? startGuard)({
    models,
    dataDir,
    cpuShare: guardCpu,
    auditCron,
    audit,
    webhook,
    onEvent,
    async readServed(name, start, byteCount): Promise<Uint8Array> {
      if (hasStarted) return served.read(name, start, byteCount, closed);
      // The start does not wait for a slow model's worker, which the guard's next look starts and checks.
      const { network } = models.find(({ info }) => info.name === name) as Model;
      return createSeededReader(network, start).randomBytes(byteCount);
    },
  });
  hasStarted = true;
  return guard;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const settings: Settings = { ...DEFAULTS, ...options };
  const access = openAccess(settings);
  const { address, tokens, certificate } = access;
  const models = new ServedModels(settings);

  const log = createLog(settings);
  const lifetime = new AbortController();
  // Events wait for the ports, so that a start that fails prints its one line and nothing else.
  const earlyEvents: LogEvent[] = [];
  let report: OnEvent = (event) => earlyEvents.push(event);
  const guard = await guardOf(settings, models, lifetime.signal, (event) => report(event));

  const telemetry = new Telemetry(log);
  const calls = new OpenCalls(settings.maxStreams, () => tokens?.count ?? 1);
  const service = new RandomService(models, guard, calls, telemetry);
  const parts: ServerParts = {
    ...access,
    settings,
    service,
    telemetry,
    timeouts: toTimeouts(settings),
    calls,
    pages: new Pages(guard, telemetry),
    closed: lifetime.signal,
  };
  const listeners: Listener[] = [];
  let closing: Promise<unknown> | undefined;
  const close = async (): Promise<void> => {
    lifetime.abort();
    for (const listener of listeners.splice(0)) listener.close();
    closing ??= Promise.all([guard.close(), models.close(), parts.pages.close()]);
    await closing;
  };

  try {
    const site = {
      routes: ROUTES,
      example: '/v1/bytes?count=32&format=hex',
      isDraining: (): boolean => service.isDraining,
    };
    listeners.push(await listen(httpAdapter(parts, site), address, settings.httpPort, certificate !== undefined, log));
    listeners.push(await listen(grpcAdapter(parts), address, settings.grpcPort, certificate !== undefined, log));
  } catch (error) {
    await close();
    throw error;
  }
  const [httpUrl, grpcUrl] = listeners.map(({ url }) => url);
  report = ({ level, message, model }): void => log[level]({ part: 'guard', model }, message);
  for (const event of earlyEvents) report(event);
  access.watchFiles(log, lifetime.signal);
  log.info({ httpUrl, grpcUrl, models: models.list(), dataDir: settings.dataDir }, 'serving');

  let draining: Promise<void> | undefined;
  const drainAndClose = async (): Promise<void> => {
    log.info({ openStreams: calls.streams }, 'draining');
    await drain(parts, listeners, close);
    log.info('stopped');
  };
  return { httpUrl, grpcUrl, close, drain: (): Promise<void> => (draining ??= drainAndClose()) };
}
