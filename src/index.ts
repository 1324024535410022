export * from './audit/index.ts';
export type { Seed } from './core/arguments.ts';
export { type ErrorCode, NeurandError } from './core/error.ts';
export { createGenerator, type GeneratorOptions, type SeededGenerator } from './generator/create-generator.ts';
export { fill, int, normal, random, randomBytes, sample, shuffle, uuid } from './generator/safe-draws.ts';
export * from './pages/index.ts';
export type { ModelInfo } from './wire/contract.ts';
