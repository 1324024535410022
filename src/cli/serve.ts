import { type Command, Option } from 'commander';
import type { Model } from '../generator/model.ts';
import { defaultDataDir } from '../guard/defaults.ts';
import type { AuditPlan } from '../guard/interface.ts';
import { DEFAULTS, LOG_LEVELS, type ServerOptions } from '../server/settings.ts';
import { byteSize, decimalNumber, list, wholeNumber, within } from './parsers.ts';
import { ACCESS_OPTIONS, addOptionRows, DAY_SECONDS, type OptionRow, port, takeTokens } from './service-options.ts';
import { withVariable } from './variables.ts';

interface Options extends Omit<ServerOptions, 'models'> {
  model?: string[];
  idleTimeout: number;
  drainDelay: number;
  drainTimeout: number;
  auditSize?: number;
  auditEffort?: AuditPlan['effort'];
}

const size = within(1, Number.MAX_SAFE_INTEGER, byteSize);
const seconds = within(0, DAY_SECONDS, decimalNumber);

const OPTIONS: Record<string, OptionRow[]> = {
  'Serving:': [
    ['--host <address>', 'any but loopback needs a token and TLS', undefined, DEFAULTS.host],
    ['--http-port <port>', '0 takes any free port', port, DEFAULTS.httpPort],
    ['--grpc-port <port>', '0 takes any free port', port, DEFAULTS.grpcPort],
    [
      '--model <models>',
      'names or folders, with commas between; the first is the default (default: all shipped)',
      list,
    ],
    [
      '--fallback <names>',
      'served models that take unseeded requests while the default is quarantined, or "off" (default: all the others)',
      list,
    ],
    [
      '--drain-delay <seconds>',
      'after SIGTERM, serve on for this long with readiness off',
      seconds,
      DEFAULTS.drainDelayMs / 1000,
    ],
    ['--drain-timeout <seconds>', 'then wait this long for running calls', seconds, DEFAULTS.drainTimeoutMs / 1000],
  ],
  ...ACCESS_OPTIONS,
  'Limits:': [
    [
      '--request-quota <count>',
      'requests a second, for each token',
      within(1, 1e9, wholeNumber),
      DEFAULTS.requestQuota,
    ],
    ['--byte-quota <size>', 'bytes a second, for each token', size, DEFAULTS.byteQuota],
    ['--max-streams <count>', 'streams open at once', within(1, 1e6, wholeNumber), DEFAULTS.maxStreams],
    [
      '--idle-timeout <seconds>',
      'cut off a client that reads nothing for this long',
      within(0.1, DAY_SECONDS, decimalNumber),
      DEFAULTS.idleTimeoutMs / 1000,
    ],
  ],
  'Guard:': [
    ['--data-dir <dir>', 'holds the reports and the quarantine', undefined, defaultDataDir()],
    ['--guard-cpu <share>', "the standing adversary's share of one core; 0 stops it", decimalNumber, DEFAULTS.guardCpu],
    ['--audit-cron <expression>', 'when to audit each model, or "off"', undefined, DEFAULTS.auditCron],
    ['--audit-size <size>', 'bytes in those audits and in self-tests (default: by model)', size],
    [
      '--audit-effort <level>',
      "the predictors' budget in them: quick, standard or full (default: full, with a third of the papers' networks)",
    ],
    ['--webhook <url>', 'is sent a POST when a model is quarantined'],
  ],
};

async function loadModels(names: string[] | undefined): Promise<Model[]> {
  const { loadModel, shippedModelNames } = await import('../generator/model.ts');
  const shipped = shippedModelNames();
  const models = (names ?? [...new Set([loadModel().info.name, ...shipped])]).map((name) => loadModel(name));
  // The tests check the shipped cards, which spares most starts the schema library.
  if (names?.some((name) => !shipped.includes(name))) {
    const { refuseFailedAudit } = await import('../generator/card.ts');
    for (const model of models) refuseFailedAudit(model);
  }
  return models;
}

async function serve({
  model,
  fallback,
  idleTimeout,
  drainDelay,
  drainTimeout,
  auditSize,
  auditEffort,
  ...settings
}: Options): Promise<void> {
  const tokens = takeTokens();
  const { startServer } = await import('../server/start-server.ts');
  const { logVerbosity, setLogVerbosity } = await import('@grpc/grpc-js');
  // It would print each error that it also returns, and its traces would print tokens.
  setLogVerbosity(logVerbosity.NONE);
  const models = await loadModels(model);
  const { httpUrl, grpcUrl, drain } = await startServer({
    ...settings,
    models,
    fallback: fallback?.join() === 'off' ? [] : fallback,
    tokens,
    idleTimeoutMs: Math.round(1000 * idleTimeout),
    drainDelayMs: 1000 * drainDelay,
    drainTimeoutMs: 1000 * drainTimeout,
    audit: { ...(auditSize && { bytes: auditSize }), ...(auditEffort !== undefined && { effort: auditEffort }) },
  });

  const stop = (): Promise<never> => drain().then(() => process.exit(0));
  // A second Ctrl-C ends the process at once.
  process.on('SIGTERM', stop).once('SIGINT', stop);
  console.log(`Serving ${models.map(({ info }) => info.name).join(', ')} at ${httpUrl} and ${grpcUrl}`);
}

export function addCommand(program: Command): void {
  const command = program.command('serve').description('serve random bytes over HTTP and gRPC').action(serve);
  command.addOption(
    withVariable(new Option('--log-level <level>', 'debug logs each call'))
      .choices(LOG_LEVELS)
      .default(DEFAULTS.logLevel),
  );
  addOptionRows(command, OPTIONS);
}
