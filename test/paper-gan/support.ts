import { paperStreams } from '../../src/generator/architectures/paper-gan.ts';
import { trainingNoise } from '../../src/training/training-noise.ts';

export const GENERATOR_WEIGHTS = 3128;

/** Uniform between -`limit` and `limit`. */
export const randomValues = (label, count, limit) =>
  Float32Array.from(trainingNoise('test', String(label), count), (value) => (limit * value) / 2 ** 15);

export function read(keystream, offset, count) {
  const bytes = Buffer.alloc(count);
  keystream(offset, bytes);
  return bytes;
}

export function servedBlock(weights, seed, counter) {
  const bytes = read(paperStreams(weights)(seed), 16n * BigInt(counter), 16);
  return Array.from({ length: 8 }, (_, unit) => bytes.readUInt16BE(2 * unit));
}
