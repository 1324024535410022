// The public face of the generator in Node.
export { createGenerator } from './create-generator.ts';
export * from './portable.ts';
