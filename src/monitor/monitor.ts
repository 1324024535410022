// Watches one live source, until it ends, an alarm is raised, or the caller stops it.
import { once } from 'node:events';
import { RoundRunner } from '../sentry/round-runner.ts';
import { keepAttacking, playRound } from '../sentry/sentry.ts';
import { openCapture, type ReadingOptions } from '../sources/capture/index.ts';
import { describeReading } from '../sources/describe.ts';
import { figure } from '../sources/figures.ts';
import { type AlarmOptions, Alarms } from './alarms.ts';
import { type CheckOptions, Checks } from './checks.ts';
import type { Flaw } from './flaw.ts';
import type { LiveInput } from './live-input.ts';
import { Readings } from './readings.ts';
import type { MonitorStatus } from './status.ts';

const TICK_MS = 50;
/** A tick counts for no more silence than this, so that a stall of this process is not blamed on the source. */
const LONGEST_TICK_MS = 500;

export interface MonitorOptions extends AlarmOptions, CheckOptions {
  reading: ReadingOptions;
  /** The attackers' share of one core. */
  cpuShare: number;
  silenceMs: number;
  /** Whether to go on after an alarm. */
  keepGoing?: boolean;
}

export class Monitor {
  readonly #options: MonitorOptions;
  readonly #input: LiveInput;
  readonly #stopper: AbortController = new AbortController();
  readonly #alarms: Alarms;
  readonly #runner: RoundRunner;
  readonly #readings: Readings = new Readings();
  #checks: Checks | undefined;
  #hasEnded: boolean = false;
  #silentMs: number = 0;
  #tickedAt: number = performance.now();

  constructor(input: LiveInput, options: MonitorOptions) {
    this.#options = options;
    this.#input = input;
    this.#alarms = new Alarms(options);
    this.#runner = new RoundRunner({ ...options, script: 'monitor/worker.js', closing: this.#stopper.signal });
  }

  /** Resolves when the webhook has been told of any alarm. Rejects if the input cannot be opened. */
  async run(): Promise<void> {
    const ticker = setInterval(() => this.#tick(), TICK_MS);
    try {
      await Promise.race([once(this.#stopper.signal, 'abort'), this.#watch()]);
    } finally {
      clearInterval(ticker);
      this.stop();
      this.#input.close();
      await this.#runner.stop();
    }
    await this.#alarms.posted;
  }

  stop(): void {
    this.#stopper.abort();
  }

  status(): MonitorStatus {
    const { source, claim } = this.#options;
    const { trouble, restarts, canaryCaughtAt } = this.#runner;
    const checks = this.#checks;
    const standings = checks?.stream.scoreboard.standings;
    return {
      time: Date.now(),
      state: this.#alarms.isActive ? 'alarm' : checks ? 'watching' : 'starting',
      source,
      readAs: checks && describeReading(checks.description),
      claim,
      samples: this.#samples,
      samplesPerSecond: this.#readings.samplesPerSecond,
      ...this.#figures(),
      attackers: (checks?.stream.attackers ?? []).map(({ name }) => ({
        name,
        rounds: 0,
        samples: 0,
        ...standings?.get(name),
      })),
      trouble,
      restarts,
      canaryCaughtAt,
      alarmCounts: this.#alarms.counts,
      alarms: this.#alarms.latest,
      readings: this.#readings.kept,
    };
  }

  get #samples(): number {
    return this.#checks?.history.samples ?? 0;
  }

  #figures(): Pick<MonitorStatus, 'estimate' | 'scoreBits'> {
    return { estimate: this.#checks?.stream.estimate, scoreBits: this.#checks?.stream.scoreboard.scoreBits ?? 0 };
  }

  async #watch(): Promise<void> {
    // Until the first samples, bytes are the only sign of life.
    const onRead = (): void => {
      if (!this.#checks) this.#silentMs = 0;
    };
    const { description, chunks } = await openCapture(this.#input.bytes, {
      ...this.#options.reading,
      live: true,
      onRead,
    });
    const checks = new Checks(description, this.#options, (flaw) => this.#raise(flaw));
    this.#checks = checks;
    this.#options.onEvent({ level: 'info', message: `reading ${describeReading(description)}` });

    const ended = new AbortController();
    const attacking = keepAttacking(this.#runner, [checks.stream], ended.signal);
    this.#stopper.signal.addEventListener('abort', () => ended.abort());
    try {
      for await (const symbols of chunks) {
        if (symbols.length > 0) this.#silentMs = 0;
        checks.push(symbols);
      }
    } catch (error) {
      checks.judgeHealth();
      // The reader quotes the damaged line, whose other digits may have gone into someone's key.
      const reason = (error as Error).message.replace(/".*"/s, '"..."');
      this.#raiseAtEnd('unreadable', `can no longer be read, after ${figure(this.#samples)} samples: ${reason}`);
    }
    this.#hasEnded = true;
    checks.judgeHealth();
    ended.abort();
    await attacking;
    await this.#playLastRounds(checks);
  }

  /** A short input is over before the attackers have begun, and must not pass unseen. */
  async #playLastRounds({ stream }: Checks): Promise<void> {
    stream.hasEnded = true;
    for (const attacker of stream.attackers) {
      if (!this.#stopper.signal.aborted && stream.isReady(attacker)) await playRound(this.#runner, stream, attacker);
    }
  }

  #tick(): void {
    const now = performance.now();
    this.#silentMs += Math.min(now - this.#tickedAt, LONGEST_TICK_MS);
    this.#tickedAt = now;
    this.#readings.update(this.#samples, this.#figures());
    this.#checks?.judgeHealth();
    const { silenceMs, onEvent } = this.#options;
    if (this.#hasEnded || this.#silentMs < silenceMs) return;
    this.#hasEnded = this.#input.endIfFinished();
    if (this.#hasEnded)
      onEvent({ level: 'warn', message: 'the file has not grown, so it is taken as a finished capture' });
    else
      this.#raiseAtEnd('silence', `has been silent for ${silenceMs / 1000} s, after ${figure(this.#samples)} samples`);
  }

  /** `predicate` completes "The source ...". */
  #raiseAtEnd(kind: Flaw['kind'], predicate: string): void {
    this.#raise({
      kind,
      check: kind,
      finding: `The source ${predicate}.`,
      firstSample: this.#samples,
      endSample: this.#samples,
    });
  }

  #raise(flaw: Flaw): void {
    if (this.#stopper.signal.aborted) return;
    this.#alarms.raise(flaw, this.#checks);
    if (!this.#options.keepGoing) this.stop();
  }
}
