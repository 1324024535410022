import type { Model } from '../generator/model.ts';
import { createSeededReader } from '../generator/readers.ts';
import { startGuard } from '../guard/guard.ts';
import type { Guard } from '../guard/interface.ts';
import type { LogEvent, OnEvent } from '../sentry/events.ts';
import { toBindAddress } from './access/bind-address.ts';
import { Certificate } from './access/certificate.ts';
import { Gate } from './access/gate.ts';
import { Tokens } from './access/tokens.ts';
import { drain } from './drain.ts';
import { grpcAdapter } from './grpc/adapter.ts';
import { httpAdapter } from './http/adapter.ts';
import { Origins } from './http/origins.ts';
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
  const tokens = (settings.tokens ?? settings.tokenFile) === undefined ? undefined : new Tokens(settings);
  const certificate = Certificate.from(settings);
  const address = toBindAddress(settings, tokens !== undefined, certificate !== undefined);
  const origins = new Origins(settings.allowOrigin);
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
    settings,
    certificate,
    service,
    telemetry,
    origins,
    gate: new Gate(settings, tokens),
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
    listeners.push(await listen(httpAdapter(parts), address, settings.httpPort, certificate !== undefined, log));
    listeners.push(await listen(grpcAdapter(parts), address, settings.grpcPort, certificate !== undefined, log));
  } catch (error) {
    await close();
    throw error;
  }
  const [httpUrl, grpcUrl] = listeners.map(({ url }) => url);
  report = ({ level, message, model }): void => log[level]({ part: 'guard', model }, message);
  for (const event of earlyEvents) report(event);
  for (const secret of [tokens, certificate]) secret?.watch(log, lifetime.signal);
  log.info({ httpUrl, grpcUrl, models: models.list(), dataDir: settings.dataDir }, 'serving');

  let draining: Promise<void> | undefined;
  const drainAndClose = async (): Promise<void> => {
    log.info({ openStreams: calls.streams }, 'draining');
    await drain(parts, listeners, close);
    log.info('stopped');
  };
  return { httpUrl, grpcUrl, close, drain: (): Promise<void> => (draining ??= drainAndClose()) };
}
