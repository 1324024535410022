import fc from 'fast-check';
import { expect, test } from 'vitest';
import { modulo, paperGan, paperStreams, WIDTHS } from '../../src/generator/architectures/paper-gan.ts';
import { generatorBlock } from './reference.ts';
import { GENERATOR_WEIGHTS, randomValues, read, servedBlock } from './support.ts';

const weights = randomValues('served', GENERATOR_WEIGHTS, 20);
const streamOf = paperStreams(weights);
const seeds = fc.nat(2 ** 16 - 1);
const COUNTER_BYTES = 16n * 2n ** 24n;

test('the kernel equals float32 arithmetic in plain loops, bit for bit, at any size of weight', () => {
  const limits = fc.constantFrom(0.3, 2, 20, 5000);
  fc.assert(
    fc.property(fc.nat(), limits, seeds, fc.nat(2 ** 24 - 1), (label, limit, seed, counter) => {
      const weights = randomValues(label, GENERATOR_WEIGHTS, limit);
      expect(servedBlock(weights, seed, counter)).toEqual(generatorBlock(weights, seed, counter));
    }),
  );
});

test('modulo is exact for every whole float32', () => {
  fc.assert(
    fc.property(fc.integer({ min: -(2 ** 24), max: 2 ** 24 }), fc.nat(103), (mantissa, exponent) => {
      const remainder = (((BigInt(mantissa) << BigInt(exponent)) % 65535n) + 65535n) % 65535n;
      expect(modulo(mantissa * 2 ** exponent)).toBe(Number(remainder));
    }),
    { numRuns: 2000 },
  );
});

test('any split of a read gives the same bytes, anywhere in the stream, between reads of another stream', () => {
  const nearEdges = fc
    .tuple(fc.constantFrom(COUNTER_BYTES, 2n ** 44n, 2n ** 53n, 2n ** 64n - 1000n), fc.bigInt(0n, 1000n))
    .map(([edge, before]) => edge - before);
  const offsets = fc.oneof(fc.bigInt(0n, 2n ** 64n - 1000n), nearEdges);
  fc.assert(
    fc.property(seeds, offsets, fc.nat(1000), (seed, offset, split) => {
      const head = read(streamOf(seed), offset, split);
      read(streamOf(1), 5n, 7);
      const tail = read(streamOf(seed), offset + BigInt(split), 1000 - split);
      expect(Buffer.concat([head, tail]).equals(read(streamOf(seed), offset, 1000))).toBe(true);
    }),
  );
});

test("a key's first 16 bits are the seed, and the rest of it is unused", () => {
  const key = Buffer.alloc(64, 0xa5);
  key.writeUInt16LE(0x1234);
  expect(read(paperGan.network(weights, WIDTHS)(key), 0n, 64)).toEqual(read(streamOf(0x1234), 0n, 64));
});

test('after 2^24 blocks a stream runs into the next seed, and after 2^44 bytes it repeats', () => {
  const start = (seed) => read(streamOf(seed), 0n, 64);
  expect(start(11)).not.toEqual(start(10));
  expect(read(streamOf(10), COUNTER_BYTES, 64)).toEqual(start(11));
  expect(read(streamOf(65535), COUNTER_BYTES, 64)).toEqual(start(0));
  expect(read(streamOf(10), 2n ** 44n, 64)).toEqual(start(10));
});

test('sums that overflow give zeros, whatever bits the machine gives a NaN', () => {
  expect([Infinity, -Infinity].map(modulo)).toEqual([NaN, NaN]);
  expect(servedBlock(randomValues('huge', GENERATOR_WEIGHTS, 1e30), 10, 99)).toEqual(Array(8).fill(0));
});

test('only the published shape is accepted', () => {
  expect(paperGan.weightCount([2, 30, 30, 30, 30, 8])).toBe(GENERATOR_WEIGHTS);
  for (const shape of [[], [2, 30, 8], [2, 30, 30, 30, 31, 8]]) expect(paperGan.weightCount(shape)).toBeUndefined();
});
