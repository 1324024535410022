// One attack on a worker.
import { randomUUID } from 'node:crypto';
import { type Attack, attack } from '../../../predictors/attack.ts';
import type { Budget, StreamShape } from '../../../predictors/predictor.ts';
import { findPredictor } from '../../../predictors/registry.ts';
import type { Symbols } from '../../../sources/samples.ts';
import type { StageContext } from '../stage.ts';

interface AttackTask {
  name: string;
  samples: Symbols;
  shape: StreamShape;
  budget: Budget;
  /** A network can learn for minutes, so threads of this process broadcast how far they are. */
  progressChannel: string;
}

export async function runTask({ name, samples, shape, budget, progressChannel }: AttackTask): Promise<Attack> {
  const channel = new BroadcastChannel(progressChannel);
  const onProgress = (share: number): void => channel.postMessage(share);
  return attack(findPredictor(name), samples, { shape, budget, onProgress }).finally(() => channel.close());
}

export function dispatch(task: Omit<AttackTask, 'progressChannel'>, run: StageContext['run']): Promise<Attack> {
  const channel = new BroadcastChannel(randomUUID());
  const follow = (onShare: (share: number) => void): void =>
    channel.addEventListener('message', ({ data }) => onShare(data));
  return run<Attack>({ ...task, progressChannel: channel.name }, { follow, movesBuffers: true }).finally(() =>
    channel.close(),
  );
}
