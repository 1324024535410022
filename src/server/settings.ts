// What an operator may set. The command line reads its defaults from here, so this file stays light.
import type { DestinationStream } from 'pino';
import type { Model } from '../generator/model.ts';
import { DEFAULT_AUDIT_CRON, DEFAULT_CPU_SHARE } from '../guard/defaults.ts';
import type { Guard, GuardOptions } from '../guard/interface.ts';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

/** Who may call. */
export interface AccessSettings {
  host: string;
  tokens?: string[];
  tokenFile?: string;
  /** The paths of PEM files. */
  tlsCert?: string;
  tlsKey?: string;
  behindTlsProxy?: boolean;
  allowOrigin?: string[];

  /** Each second, for each token. */
  requestQuota: number;
  byteQuota: number;
}

export interface Settings extends AccessSettings {
  /** Port 0 takes any free one. */
  httpPort: number;
  grpcPort: number;
  /** The first is the default. */
  models: Model[];
  /** The names of served models that stand in, in this order, while the default is quarantined. All the others by default. */
  fallback?: string[];

  maxStreams: number;
  idleTimeoutMs: number;
  /** How long a drain serves on with readiness off, and how long it then waits for running calls. */
  drainDelayMs: number;
  drainTimeoutMs: number;

  dataDir: string;
  guardCpu: number;
  auditCron: string;
  audit?: GuardOptions['audit'];
  webhook?: string;
  /** Another guard than the built-in one. */
  startGuard?(options: GuardOptions): Promise<Guard>;

  logLevel: (typeof LOG_LEVELS)[number];
  /** Standard error by default. */
  logDestination?: DestinationStream;
}

export const DEFAULTS = {
  host: '127.0.0.1',
  httpPort: 8080,
  grpcPort: 50051,
  requestQuota: 100_000,
  byteQuota: 2 ** 31,
  maxStreams: 1024,
  idleTimeoutMs: 300_000,
  drainDelayMs: 0,
  // With the delay, this fits in the 30 seconds that Kubernetes gives.
  drainTimeoutMs: 20_000,
  guardCpu: DEFAULT_CPU_SHARE,
  auditCron: DEFAULT_AUDIT_CRON,
  logLevel: 'info',
} satisfies Partial<Settings>;

export type ServerOptions = Partial<Settings> & Pick<Settings, 'models' | 'dataDir'>;
