import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ring, ringNetwork } from '../../src/generator/architectures/ring.ts';
import { keystream } from '../support/keystream.ts';
import { referenceRingBytes } from './reference.ts';

const weightsOf = (layers, seed) => new Int32Array(new Uint8Array(keystream(16 * layers, seed)).buffer);

function read(network, key, offset, count) {
  const bytes = Buffer.alloc(count);
  network(key)(offset, bytes);
  return bytes;
}

test('the kernel gives the documented bytes at any depth, offset and length', () => {
  const nearTileEnd = fc.bigInt(1n, 2n ** 50n - 1n).map((tile) => tile * 16_384n - 101n);
  const offsets = fc.oneof(fc.bigInt(0n, 2n ** 64n - 400n), nearTileEnd);
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 32 }), fc.nat(99), offsets, fc.nat(400), (layers, seed, offset, count) => {
      const [weights, key] = [weightsOf(layers, seed), keystream(64, seed + 100)];
      expect(read(ringNetwork(weights), key, offset, count)).toEqual(referenceRingBytes(weights, key, offset, count));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a cut is the network of the first layers alone', () => {
  const [weights, key] = [weightsOf(4, 0), keystream(64, 1)];
  expect(ring.cuts(weights).map((cut) => read(cut, key, 0n, 32))).toEqual(
    [1, 2, 3].map((layers) => referenceRingBytes(weights.subarray(0, 4 * layers), key, 0n, 32)),
  );
});

test('only a stack of rows of four is a shape', () => {
  expect([[6, 4], [6], [0, 4], [33, 4], [6, 4, 4]].map(ring.weightCount)).toEqual([24, ...Array(4).fill(undefined)]);
});
