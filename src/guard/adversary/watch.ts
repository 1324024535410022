// The attack on one model: on the whole network, and on the shallowest cut of it that still stands.

import { type Model, toModelData } from '../../generator/model.ts';
import type { Network } from '../../generator/network.ts';
import type { ModelHealth } from '../../wire/evidence.ts';
import type { OnEvent } from '../interface.ts';
import { Gambler } from './gambler.ts';
import type { RoundRunner } from './round-runner.ts';
import { freshSamples } from './samples.ts';
import type { Round, RoundResult } from './worker.ts';

/** A slow model's rounds are short, so that making its samples costs about as much as attacking them. */
const ROUND_SAMPLES = { fast: 2 ** 17, slow: 2 ** 14 };

export type Findings = Pick<ModelHealth, 'margin' | 'scoreBits' | 'samplesAttacked'>;

export interface WatchHooks {
  onEvent: OnEvent;
  onBroken(model: Model, reason: string): Promise<void>;
}

export class Watch {
  readonly model: Model;
  readonly #hooks: WatchHooks;
  /** A slow network is never run here, on the server's thread. */
  readonly #cuts: Network[] | undefined;
  /** Both by predictor. */
  readonly #onWhole: Map<string, Gambler> = new Map();
  readonly #onCut: Map<string, Gambler> = new Map();
  #deepestBroken: number = 0;
  #cutTurns: number = 0;
  #isBroken: boolean = false;
  #samples: number = 0;

  constructor(model: Model, hooks: WatchHooks) {
    this.model = model;
    this.#hooks = hooks;
    this.#cuts = model.architecture.isSlow ? undefined : model.architecture.cuts?.(model.weights);
  }

  get hasCuts(): boolean {
    return this.#cuts !== undefined;
  }

  findings(): Findings {
    const scores = [...this.#onWhole.values()].flatMap(({ bits }) => bits ?? []);
    const findings = { scoreBits: scores.length > 0 ? Math.max(...scores) : 0, samplesAttacked: this.#samples };
    // Before any attack, every layer would read as unbroken.
    if (!this.#cuts || (this.#cutTurns === 0 && !this.#isBroken)) return findings;
    const layers = this.#cuts.length + 1;
    return { ...findings, margin: { layers, deepestBroken: this.#isBroken ? layers : this.#deepestBroken } };
  }

  /** After a lift, a new quarantine needs new evidence. */
  forgetEvidence(): void {
    this.#onWhole.clear();
    this.#isBroken = false;
  }

  async attackWhole(runner: RoundRunner, predictor: string): Promise<void> {
    const { model } = this;
    const { name } = model.info;
    // A fast model's samples come from the very instance that serves requests, so any fault there is in them.
    const samples = (): Round['samples'] =>
      model.architecture.isSlow
        ? { model: toModelData(model), count: ROUND_SAMPLES.slow }
        : freshSamples(model.network, ROUND_SAMPLES.fast);
    const play = async (): Promise<RoundResult | undefined> => {
      const result = await runner.play(() => ({ stream: name, predictor, samples: samples() }));
      this.#samples += result?.samples ?? 0;
      return result;
    };
    const message = `the ${predictor} predictor raised the alarm on ${name}; confirming on fresh data`;
    const onAlarm = (): void => this.#hooks.onEvent({ level: 'warn', model: name, message });
    const proof = await tryToBreak(this.#onWhole, predictor, play, onAlarm);
    if (!proof) return;
    this.#isBroken = true;
    const reason = `the ${predictor} predictor broke it, and again on fresh data. ${proof.weakness.slice(0, -1)}`;
    await this.#hooks.onBroken(model, reason);
  }

  /** The predictors take turns. One goes on to the next cut for as long as it breaks them. */
  async attackCuts(runner: RoundRunner, predictors: string[]): Promise<void> {
    const predictor = predictors[this.#cutTurns % predictors.length];
    const stream = `${this.model.info.name} cut`;
    for (const cut of this.#cuts?.slice(this.#deepestBroken) ?? []) {
      const play = (): Promise<RoundResult | undefined> =>
        runner.play(() => ({ stream, predictor, samples: freshSamples(cut, ROUND_SAMPLES.fast) }));
      if (!(await tryToBreak(this.#onCut, predictor, play))) break;
      this.#deepestBroken++;
      this.#onCut.clear();
    }
    if (!runner.trouble) this.#cutTurns++;
  }
}

/** Plays a round, and another at once after an alarm. Resolves to the round that confirmed a break, if one did. */
async function tryToBreak(
  gamblers: Map<string, Gambler>,
  predictor: string,
  play: () => Promise<RoundResult | undefined>,
  onAlarm?: () => void,
): Promise<RoundResult | undefined> {
  const gambler = gamblers.get(predictor) ?? new Gambler();
  gamblers.set(predictor, gambler);
  for (;;) {
    const result = await play();
    const outcome = result && gambler.settle(result);
    if (outcome !== 'alarm') return outcome === 'confirmed' ? result : undefined;
    onAlarm?.();
  }
}
