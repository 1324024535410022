// What the monitor says of its source: in the terminal, on its page, in its metrics and to the webhook.
import type { Standing } from '../sentry/scoreboard.ts';
import type { SourceDescription } from '../sources/samples.ts';
import type { Flaw } from './flaw.ts';

export interface SavedSamples extends Pick<SourceDescription, 'bitsPerSample' | 'alphabetSize' | 'lowestValue'> {
  file: string;
  /** For `--format`. */
  format: string;
  firstSample: number;
  samples: number;
}

export interface Alarm extends Omit<Flaw, 'excerpt'> {
  time: string;
  source: string;
  /** Left out if no sample had come, or if the disk refused them. */
  saved?: SavedSamples;
}

export interface Reading {
  /** Milliseconds since 1970. */
  time: number;
  samplesPerSecond: number;
  /** The rolling estimate of min-entropy, in bits per sample. */
  estimate?: number;
  scoreBits: number;
}

export interface MonitorStatus extends Reading {
  /** `alarm` lasts until nothing has been wrong for a minute. */
  state: 'starting' | 'watching' | 'alarm';
  source: string;
  /** How the input is read. Undefined until its first samples have come. */
  readAs?: string;
  claim?: number;
  samples: number;
  attackers: (Standing & { name: string })[];
  /** Set while the attackers' process is being replaced. */
  trouble?: string;
  restarts: number;
  canaryCaughtAt?: string;
  alarmCounts: Record<Flaw['kind'], number>;
  /** The latest, newest first. */
  alarms: Alarm[];
  /** A quarter of an hour, oldest first. */
  readings: Reading[];
}
