import { NeurandError } from '../../sdk/error.ts';
import { mean } from './mean.ts';
import type { Metrics, Trainer } from './recipe.ts';

/** Takes the steps from `first` to `last`, and returns each metric's mean over those that report it. */
export function meanOverSteps(trainer: Trainer, first: number, last: number): Metrics {
  const seen: Record<string, number[]> = {};
  for (let step = first; step <= last; step++) {
    for (const [name, value] of Object.entries(trainer.step(step))) {
      // Stopping here keeps the last sound checkpoint.
      if (!Number.isFinite(value))
        throw new NeurandError('INTERNAL', `training diverged: ${name} is ${value} at step ${step}`);
      seen[name] ??= [];
      seen[name].push(value);
    }
  }
  return Object.fromEntries(Object.entries(seen).map(([name, values]) => [name, mean(values)]));
}

export function toCsv(log: Metrics[]): string {
  const names = [...new Set(['step', ...log.flatMap(Object.keys)])];
  const rows = log.map((row) => names.map((name) => (name in row ? Number(row[name].toFixed(4)) : '')));
  return [names, ...rows].map((cells) => `${cells.join(',')}\n`).join('');
}
