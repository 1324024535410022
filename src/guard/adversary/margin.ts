import { NeurandError } from '../../core/error.ts';
import type { Model } from '../../generator/model.ts';
import type { OnEvent } from '../../sentry/events.ts';
import { RoundRunner } from '../../sentry/round-runner.ts';
import { keepAttacking } from '../../sentry/sentry.ts';
import type { ModelHealth } from '../../wire/evidence.ts';
import { WORKER_SCRIPT } from './adversary.ts';
import { ModelCuts } from './model-cuts.ts';

const POLL_MS = 100;

/** Attacks a model's cuts as a server would, but with a whole core and for a set time. Undefined if it has none. */
export async function measureMargin(model: Model, cpuSeconds: number): Promise<ModelHealth['margin']> {
  const cuts = new ModelCuts(model, () => true);
  if (!cuts.isReady()) return undefined;
  const stopper = new AbortController();
  // Only a failure of the worker is an event, and the figure would then flatter the model.
  const onEvent: OnEvent = ({ message }) => stopper.abort(new NeurandError('INTERNAL', message));
  const runner = new RoundRunner({ script: WORKER_SCRIPT, cpuShare: 1, onEvent, closing: stopper.signal });
  const timer = setInterval(() => (runner.cpuMs >= 1000 * cpuSeconds || !cuts.isReady()) && stopper.abort(), POLL_MS);
  await keepAttacking(runner, [cuts], stopper.signal);
  clearInterval(timer);
  await runner.stop();
  if (stopper.signal.reason instanceof NeurandError) throw stopper.signal.reason;
  return { layers: cuts.layers as number, deepestBroken: cuts.deepestBroken ?? 0 };
}
