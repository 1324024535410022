import type { Model } from '../../src/generator/model.ts';

/** The model's first layers, or without `layers` the whole of it. */
export function cutModel(model: Model, layers?: number): Model {
  if (layers === undefined) return model;
  const network = [...(model.architecture.cuts?.(model.weights) ?? []), model.network][layers - 1];
  if (!network) throw new Error(`${model.info.name} cannot be cut to ${layers} layers`);
  return { ...model, network };
}
