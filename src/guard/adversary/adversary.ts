// The guard's second layer: the sentry, set on each model and on its cuts.
import type { Model } from '../../generator/model.ts';
import { RoundRunner } from '../../sentry/round-runner.ts';
import { keepAttacking } from '../../sentry/sentry.ts';
import type { ModelHealth } from '../../wire/evidence.ts';
import { ModelCuts } from './model-cuts.ts';
import { WholeModel, type WholeModelHooks } from './whole-model.ts';

export const WORKER_SCRIPT = 'guard/adversary/worker.js';

export type Findings = Pick<ModelHealth, 'margin' | 'scoreBits' | 'samplesAttacked'>;

export interface AdversaryOptions extends WholeModelHooks {
  cpuShare: number;
  closing: AbortSignal;
}

interface Target {
  whole: WholeModel;
  cuts: ModelCuts;
}

export class Adversary {
  readonly runner: RoundRunner;
  readonly #targets: Map<Model, Target>;
  readonly #closing: AbortSignal;

  constructor(models: Model[], options: AdversaryOptions) {
    this.runner = new RoundRunner({ ...options, script: WORKER_SCRIPT });
    this.#closing = options.closing;
    this.#targets = new Map(
      models.map((model) => [
        model,
        { whole: new WholeModel(model, options), cuts: new ModelCuts(model, options.isServed) },
      ]),
    );
  }

  /** Resolves once the closing signal has aborted, and the worker has ended. */
  async run(): Promise<void> {
    const streams = [...this.#targets.values()].flatMap(({ whole, cuts }) => [whole, cuts]);
    await keepAttacking(this.runner, streams, this.#closing);
    await this.runner.stop();
  }

  findings(model: Model): Findings {
    const { whole, cuts } = this.#targets.get(model) as Target;
    const findings = { scoreBits: whole.scoreboard.scoreBits, samplesAttacked: whole.scoreboard.samples };
    const { layers } = cuts;
    const deepestBroken = whole.isBroken ? layers : cuts.deepestBroken;
    // Before any attack, every layer would read as unbroken.
    if (layers === undefined || deepestBroken === undefined) return findings;
    return { ...findings, margin: { layers, deepestBroken } };
  }

  forgetEvidence(model: Model): void {
    this.#targets.get(model)?.whole.forgetEvidence();
  }
}
