import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { couplingKeystream, couplingNetwork } from '../../src/generator/architectures/coupling.ts';
import { loadModel } from '../../src/generator/model.ts';
import { createGenerator } from '../../src/index.ts';
import { counters, networks, saturatingNetwork } from '../support/network-arbitraries.ts';
import { referenceBlock } from '../support/reference-network.ts';

function referenceBytes({ weights, biases }, firstBlock, blockCount) {
  return Buffer.concat(
    Array.from({ length: blockCount }, (_, i) => referenceBlock(weights, biases, firstBlock + BigInt(i))),
  );
}

test('the kernel equals the plain network at any offset and length', () => {
  const lengths = fc.oneof({ arbitrary: fc.nat(400), weight: 9 }, fc.integer({ min: 16_000, max: 40_000 }));
  fc.assert(
    fc.property(networks, counters, fc.nat(15), lengths, (network, counter, skipped, length) => {
      const actual = Buffer.alloc(length);
      couplingKeystream(network.weights, network.biases)(16n * counter + BigInt(skipped), actual);
      const expected = referenceBytes(network, counter, Math.ceil(length / 16) + 1).subarray(skipped, skipped + length);
      expect(actual.equals(expected)).toBe(true);
    }),
    { examples: [[saturatingNetwork, 0n, 0, 32]] },
  );
});

test('a seed and a spawn label become biases as docs/models.md says', async () => {
  const derive = (...parts) =>
    parts
      .reduce((hash, part) => hash.update(Uint32Array.of(Buffer.byteLength(part))).update(part), createHash('sha512'))
      .digest();
  const firstBlocks = (key) =>
    referenceBytes({ weights: loadModel().weights, biases: new Int16Array(Uint8Array.from(key).buffer) }, 0n, 4);
  const generator = await createGenerator({ seed: 'run-7' });
  const key = derive('neurand/seed', 'run-7');
  expect(generator.randomBytes(64)).toEqual(firstBlocks(key));
  expect(generator.spawn('worker-3').randomBytes(64)).toEqual(firstBlocks(derive('neurand/spawn', key, 'worker-3')));
});

test('layers past the eighth get biases of their own', () => {
  const block = Buffer.alloc(16);
  couplingNetwork(new Int16Array(16 * 32))(new Uint8Array(64))(0n, block);
  expect(block).not.toEqual(Buffer.alloc(16));
});
