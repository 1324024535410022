// The attack on a served model. An alarm is confirmed on fresh data before it counts as a break.
import { type Model, toModelData } from '../../generator/model.ts';
import type { OnEvent } from '../../sentry/events.ts';
import { type AttackerPlan, ROUND_SAMPLES, uniformAttackers } from '../../sentry/roster.ts';
import { BYTES, type Outcome } from '../../sentry/round.ts';
import { Scoreboard } from '../../sentry/scoreboard.ts';
import type { Stream } from '../../sentry/sentry.ts';
import { DISTINGUISHER, freshStream, type ModelRound } from './model-round.ts';

/**
 * The guard's standard: no attacker may tell a model from random within this many bytes. Without a limit, it would in
 * time find the faintest flaw of any fast generator, and gan-v1 has one that shows after tens of gigabytes.
 */
const REACH: number = 2 ** 31;
/** A slow model's rounds are this much shorter, so that making its samples costs about as much as attacking them. */
const SLOW_SCALE: number = 1 / 8;

export interface WholeModelHooks {
  onEvent: OnEvent;
  isServed(model: Model): boolean;
  onBroken(model: Model, reason: string): Promise<void>;
}

export class WholeModel implements Stream {
  readonly attackers: AttackerPlan[];
  readonly scoreboard: Scoreboard = new Scoreboard();
  isBroken: boolean = false;
  readonly #model: Model;
  readonly #hooks: WholeModelHooks;
  readonly #alarmed: Set<AttackerPlan> = new Set();
  #generation: number = 0;

  constructor(model: Model, hooks: WholeModelHooks) {
    this.#model = model;
    this.#hooks = hooks;
    // The networks that can be cut are those that map a counter to a block, which is what the distinguisher needs.
    this.attackers = [...uniformAttackers(BYTES), ...(model.architecture.cuts ? [DISTINGUISHER] : [])];
  }

  /** After a lift, a new quarantine needs new evidence. */
  forgetEvidence(): void {
    this.#generation++;
    this.#alarmed.clear();
    this.scoreboard.clearScores();
    this.isBroken = false;
  }

  isReady(): boolean {
    return this.#hooks.isServed(this.#model);
  }

  roundFor({ name: attacker, roundSamples }: AttackerPlan): ModelRound {
    const { info, architecture, network } = this.#model;
    const stream = { name: info.name, generation: this.#generation, description: BYTES, reach: REACH };
    // Short rounds come from the very instance that serves requests, so that any fault there is in them. Others would
    // hold up the server's thread.
    if (!architecture.isSlow && roundSamples === ROUND_SAMPLES) {
      const samples = freshStream(network).randomBytes(roundSamples);
      return { stream, attacker, stretch: { samples, fresh: roundSamples } };
    }
    const scale = architecture.isSlow ? SLOW_SCALE : 1;
    return { stream, attacker, copy: { model: toModelData(this.#model), roundSamples: scale * roundSamples } };
  }

  async settle(attacker: AttackerPlan, outcome: Outcome, { stream }: ModelRound): Promise<boolean> {
    if (stream.generation !== this.#generation) return false;
    this.scoreboard.record(attacker.name, outcome);
    if (!outcome.alarm) return false;
    if (!this.#alarmed.has(attacker)) {
      this.#alarmed.add(attacker);
      const message = `${attacker.title} raised the alarm on ${stream.name}; confirming on fresh data`;
      this.#hooks.onEvent({ level: 'warn', model: stream.name, message });
      return true;
    }
    this.isBroken = true;
    const reason = `${attacker.title} broke it, and again on fresh data. ${outcome.alarm.slice(0, -1)}`;
    await this.#hooks.onBroken(this.#model, reason);
    return false;
  }
}
