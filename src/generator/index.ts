// The public face of the generator.
export type { Seed } from '../core/arguments.ts';
export { type ErrorCode, NeurandError } from '../core/error.ts';
export type { ModelInfo } from '../wire/contract.ts';
export { createGenerator, type GeneratorOptions, type SeededGenerator } from './create-generator.ts';
export * from './safe-draws.ts';
