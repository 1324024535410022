// The generator with nothing of Node: what `neurand` is in a browser, and what `neurand-draws` is everywhere.
import { NeurandError } from '../core/error.ts';
import { embeddedModelNames } from './embedded-models.ts';
import { type GeneratorOptions, openGenerator, type SeededGenerator } from './seeded-generator.ts';

export type { Seed } from '../core/arguments.ts';
export { type ErrorCode, NeurandError } from '../core/error.ts';
export type { ModelInfo } from '../wire/contract.ts';
export * from './safe-draws.ts';
export type { SavedState } from './saved-state.ts';
export type { GeneratorOptions, SeededGenerator };

export function createGenerator(options: GeneratorOptions): Promise<SeededGenerator> {
  return openGenerator(options, (name) => {
    const remedy = 'other models need the package neurand, in Node';
    const message = `model ${JSON.stringify(name)} is not one of: ${embeddedModelNames().join(', ')}; ${remedy}`;
    throw new NeurandError('NOT_FOUND', message);
  });
}
