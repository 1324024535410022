import { randomUUID } from 'node:crypto';
import type { ModelData } from '../generator/model.ts';
import { csprng } from '../sources/classic/csprng.ts';
import { Distinguisher } from './distinguisher.ts';
import { couplingTarget, ringTarget, SMALL_STEPS, type Target } from './targets.ts';

export type { Bets, Distinguisher } from './distinguisher.ts';

export interface DistinguisherOptions {
  /** Fixes every key and counter. Fresh by default. */
  seed?: string;
  /** Chooses the difference between two raw keys instead, which no user of a seed can do. */
  relatesKeys?: boolean;
}

function targetOf({ manifest, weights }: Omit<ModelData, 'folder'>, layers: number): Target | undefined {
  if (manifest.architecture === 'coupling') return couplingTarget(weights as Int16Array, layers);
  return manifest.architecture === 'ring' ? ringTarget(weights as Int32Array, layers) : undefined;
}

/** Attacks the model's first `layers`, or all. Undefined for an architecture that is not a function of a counter. */
export function createDistinguisher(
  model: Omit<ModelData, 'folder'>,
  layers: number = model.manifest.shape[0],
  { seed = randomUUID(), relatesKeys }: DistinguisherOptions = {},
): Distinguisher | undefined {
  const target = targetOf(model, layers);
  if (!target) return undefined;
  const counter = target.digitBits.map(() => 0);
  const differences = relatesKeys ? SMALL_STEPS.map((key) => ({ counter, key })) : target.differences;
  return new Distinguisher({ ...target, differences }, csprng(`distinguisher ${seed}`));
}
