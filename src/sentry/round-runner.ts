// Plays rounds on one worker, which is held to its share of a core, and replaced when it dies, hangs or misses the canary.
import type { OnEvent } from './events.ts';
import { pause } from './pause.ts';
import type { AttackerPlan } from './roster.ts';
import type { Outcome, Round } from './round.ts';
import { Subprocess } from './subprocess.ts';
import type { RoundResult } from './worker.ts';

export const LEAST_CPU_SHARE = 0.001;
/** Lets a server finish starting. */
const FIRST_REST_MS = 250;
/** Both double with each failure, until two canaries in a row are caught: a worker that seemed hung may only have been starved. */
const RESTART_DELAY_MS = 500;
const ROUND_TIMEOUT_MS = 30_000;
const MOST_DOUBLINGS = 4;

export interface RoundRunnerOptions {
  /** A path inside dist/src, of a file that calls `answerRounds`. */
  script: string;
  cpuShare: number;
  onEvent: OnEvent;
  closing: AbortSignal;
}

export class RoundRunner {
  /** Set from a worker's failure until its successor has caught the canary. */
  trouble: string | undefined;
  restarts: number = 0;
  canaryCaughtAt: string | undefined;
  /** What all workers so far have spent. */
  cpuMs: number = 0;
  readonly #options: RoundRunnerOptions;
  #worker: Subprocess<Round, RoundResult> | undefined;
  #workerCpuMs: number = 0;
  #nextRoundAt: number = performance.now() + FIRST_REST_MS;
  #doublings: number = 0;

  constructor(options: RoundRunnerOptions) {
    this.#options = options;
  }

  /** Waits until the CPU share has paid for the last round. Resolves to whether to go on. */
  rest(): Promise<boolean> {
    return pause(this.#nextRoundAt - performance.now(), this.#options.closing);
  }

  /** Undefined if the worker failed. */
  async play(round: Round): Promise<Outcome | undefined> {
    const { cpuShare, closing } = this.#options;
    const startedAt = performance.now();
    try {
      this.#worker ??= this.#startWorker();
      const timeoutMs = ROUND_TIMEOUT_MS * 2 ** this.#doublings;
      const { cpuMs, ...outcome } = await this.#worker.ask(round, { signal: closing, timeoutMs });
      const costMs = cpuMs - this.#workerCpuMs;
      this.#workerCpuMs = cpuMs;
      this.cpuMs += costMs;
      this.#nextRoundAt = startedAt + costMs / cpuShare;
      return outcome;
    } catch (error) {
      await this.#discardWorker((error as Error).message);
      return undefined;
    }
  }

  /** Resolves to whether the attacker raised the alarm, as it would have to on a broken stream. */
  async playCanary({ name, title }: AttackerPlan): Promise<boolean> {
    // Loaded late, since a server's start does not wait for the built-in generators.
    const { canaryRound } = await import('./canary.ts');
    const outcome = await this.play(canaryRound(name));
    if (!outcome) return false;
    if (!outcome.alarm) {
      await this.#discardWorker(`${title} missed the canary`);
      return false;
    }
    if (this.trouble) this.#options.onEvent({ level: 'info', message: 'the adversary has caught the canary again' });
    else this.#doublings = 0;
    this.trouble = undefined;
    this.canaryCaughtAt = new Date().toISOString();
    return true;
  }

  async stop(): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    await worker?.stop();
  }

  #startWorker(): Subprocess<Round, RoundResult> {
    const worker: Subprocess<Round, RoundResult> = new Subprocess(this.#options.script);
    this.#workerCpuMs = 0;
    // It spends most of its life at rest, and health must not wait for the next round.
    worker.ended.then(async (how) => {
      if (this.#worker === worker) await this.#discardWorker(`the worker ${how}`);
    });
    return worker;
  }

  async #discardWorker(reason: string): Promise<void> {
    this.#nextRoundAt = Math.max(this.#nextRoundAt, performance.now() + RESTART_DELAY_MS * 2 ** this.#doublings);
    // A death in mid-round is heard of twice.
    if (this.#options.closing.aborted || (this.trouble && !this.#worker)) return;
    this.trouble = `the adversary is being restarted: ${reason}`;
    this.#doublings = Math.min(this.#doublings + 1, MOST_DOUBLINGS);
    this.restarts++;
    this.#options.onEvent({ level: 'error', message: this.trouble });
    await this.stop();
  }
}
