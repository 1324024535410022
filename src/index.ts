export type { Seed } from '../sdk/arguments.ts';
export { type ErrorCode, NeurandError } from '../sdk/error.ts';
export type { ModelInfo } from '../sdk/wire.ts';
export * from './audit/index.ts';
export { createGenerator, type GeneratorOptions, type SeededGenerator } from './generator/create-generator.ts';
export { fill, int, normal, random, randomBytes, sample, shuffle, uuid } from './generator/safe-draws.ts';
export * from './pages/index.ts';
