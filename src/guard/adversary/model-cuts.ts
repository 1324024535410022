// The attack on a model's cuts, which are its first layers alone. It works on the shallowest that still stands, and so
// measures how many layers the model has to spare.
import { type Model, toModelData } from '../../generator/model.ts';
import { type AttackerPlan, defaultPredictors } from '../../sentry/roster.ts';
import { BYTES, type Outcome } from '../../sentry/round.ts';
import type { Stream } from '../../sentry/sentry.ts';
import { DISTINGUISHER, type ModelRound } from './model-round.ts';

export class ModelCuts implements Stream {
  /** The streaming battery is left out: it would take memory for each model, and these reach deeper. */
  readonly attackers: AttackerPlan[] = [...defaultPredictors(BYTES), DISTINGUISHER];
  /** Of the whole model. Undefined if it cannot be cut. */
  readonly layers: number | undefined;
  /** Undefined before the first round. */
  deepestBroken: number | undefined;
  readonly #model: Model;
  readonly #isServed: (model: Model) => boolean;

  constructor(model: Model, isServed: (model: Model) => boolean) {
    const { architecture, weights } = model;
    this.#model = model;
    this.#isServed = isServed;
    this.layers = architecture.cuts && !architecture.isSlow ? architecture.cuts(weights).length + 1 : undefined;
  }

  get #nextCut(): number {
    return (this.deepestBroken ?? 0) + 1;
  }

  isReady(): boolean {
    return this.#nextCut < (this.layers ?? 0) && this.#isServed(this.#model);
  }

  roundFor({ name: attacker, roundSamples }: AttackerPlan): ModelRound {
    const stream = { name: `${this.#model.info.name}, cut`, generation: this.#nextCut, description: BYTES };
    return { stream, attacker, copy: { model: toModelData(this.#model), layers: this.#nextCut, roundSamples } };
  }

  /** An attacker goes on to the next cut for as long as it breaks them. */
  settle(_attacker: AttackerPlan, { alarm }: Outcome): boolean {
    this.deepestBroken = (this.deepestBroken ?? 0) + (alarm ? 1 : 0);
    return alarm !== undefined;
  }
}
