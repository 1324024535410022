import { NeurandError } from '../core/error.ts';
import { mean } from '../math/numbers.ts';
import type { Metrics, Trainer } from './recipe.ts';

/** Takes the steps from `first` to `last`, and returns each metric's mean over those that report it. */
export function meanOverSteps(trainer: Trainer, first: number, last: number): Metrics {
  // Stopping here keeps the last sound checkpoint.
  const diverged = (sign: string): NeurandError =>
    new NeurandError('INTERNAL', `training diverged: ${sign}; --steps ${first - 1} saves the model as it was before`);
  const seen: Record<string, number[]> = {};
  for (let step = first; step <= last; step++) {
    for (const [name, value] of Object.entries(trainer.step(step))) {
      if (!Number.isFinite(value)) throw diverged(`${name} is ${value} at step ${step}`);
      seen[name] ??= [];
      seen[name].push(value);
    }
  }
  // Metrics do not show the last update, and PPO's are made of bytes, which are finite whatever the weights.
  if (trainer.state.some((variable) => variable.dataSync().some(Number.isNaN))) {
    throw diverged(`a weight is NaN by step ${last}`);
  }
  return Object.fromEntries(Object.entries(seen).map(([name, values]) => [name, mean(values)]));
}

export function toCsv(log: Metrics[]): string {
  const names = [...new Set(['step', ...log.flatMap(Object.keys)])];
  const rows = log.map((row) => names.map((name) => (name in row ? Number(row[name].toFixed(4)) : '')));
  return [names, ...rows].map((cells) => `${cells.join(',')}\n`).join('');
}
