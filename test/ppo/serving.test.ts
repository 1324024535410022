import { createCipheriv, createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RECORD, shapeOf } from '../../src/generator/architectures/ppo-agent/layout.ts';
import { agentNetwork, ppoAgent } from '../../src/generator/architectures/ppo-agent.ts';
import { seedKey } from '../../src/generator/keys.ts';
import { loadModel } from '../../src/generator/model.ts';
import { modelFiles } from '../../src/generator/model-folder.ts';
import { createGenerator } from '../../src/index.ts';
import { initialWeights } from '../../src/training/ppo/agent.ts';
import { divergenceOf, playEpisodes, recorded } from '../../src/training/ppo/rollout.ts';
import { scratchFolder } from '../support/cli.ts';
import { livelyAgent } from './plain-agent.ts';

const key = seedKey(Buffer.from('test'));
const shippedAgent = () => ({ weights: loadModel('ppo-v1').weights, hasImage: true });

function read(agent, offset, count, streamKey = key) {
  const bytes = Buffer.alloc(count);
  agentNetwork(agent)(streamKey)(offset, bytes);
  return bytes;
}

function samplerWords(episode, count) {
  const counter = Buffer.alloc(16);
  counter.writeBigUInt64BE((episode * 200n) >> 64n);
  counter.writeBigUInt64BE(BigInt.asUintN(64, episode * 200n), 8);
  const noise = createCipheriv('aes-256-ctr', key.subarray(0, 32), counter).update(Buffer.alloc(4 * count));
  return Array.from({ length: count }, (_, word) => noise.readInt32LE(4 * word));
}

const bitsOf = (bytes) => [...bytes].flatMap((byte) => [...byte.toString(2).padStart(8, '0')].map(Number));

function folderOf(weights, shape) {
  const folder = scratchFolder();
  const files = modelFiles('agent', { architecture: 'ppo-agent', shape, weights }, {});
  for (const [file, contents] of Object.entries(files)) writeFileSync(join(folder, file), contents);
  return folder;
}

test('any split of a read gives the same bytes, whatever other agents play between', () => {
  const [agent, other] = [livelyAgent('split'), livelyAgent('other', false)];
  const offsets = fc.oneof(fc.bigInt(0n, 300n), fc.bigInt(0n, 2n ** 64n - 2000n), fc.constant(2n ** 64n - 2000n));
  fc.assert(
    fc.property(offsets, fc.array(fc.nat(250), { maxLength: 8 }), (offset, lengths) => {
      let position = offset;
      const pieces = lengths.map((length) => {
        read(other, position, 7);
        position += BigInt(length);
        return read(agent, position - BigInt(length), length);
      });
      expect(Buffer.concat(pieces)).toEqual(read(agent, offset, Number(position - offset)));
    }),
    { numRuns: 50 },
  );
});

test("a uniform policy gives the signs of the sampler's words, also where its counter carries past 64 bits", () => {
  const uniform = { hasImage: true, weights: livelyAgent('size').weights.fill(0) };
  for (const episode of [0n, 2n ** 64n / 200n - 1n, 2n ** 64n / 100n - 3n]) {
    const signs = samplerWords(episode, 2400).map((word) => Number(word < 0));
    expect(bitsOf(read(uniform, 100n * episode, 300))).toEqual(signs);
  }
});

test("each bit is 1 when the sampler's word falls below the policy's chance", () => {
  const rollouts = playEpisodes(livelyAgent('chances'), key, 5);
  const expected = samplerWords(0n, 4000).map((word, bit) => {
    const logit = recorded(rollouts[Math.floor(bit / 800)], (bit % 800) >> 3, RECORD.logits + (bit % 8));
    return Number(word / 2 ** 32 + 0.5 < 1 / (1 + Math.exp(-logit)));
  });
  expect(rollouts.flatMap(({ bytes }) => bitsOf(bytes))).toEqual(expected);
});

test('episodes and keys each have bytes of their own', () => {
  const agent = livelyAgent('keys');
  const starts = [0n, 100n, 100n * 2n ** 32n, 100n * 2n ** 56n].flatMap((offset) =>
    [key, seedKey(Buffer.from('other'))].map((streamKey) => read(agent, offset, 16, streamKey).toString('hex')),
  );
  expect(new Set(starts).size).toBe(8);
});

test.for([true, false])('a folder with the image %s plays its weights, off the event loop', (hasImage) => {
  const agent = livelyAgent('folder', hasImage);
  const model = loadModel(folderOf(agent.weights, shapeOf(hasImage)));
  const bytes = Buffer.alloc(150);
  model.network(key)(0n, bytes);
  expect(bytes).toEqual(read(agent, 0n, 150));
  expect(model.architecture.isSlow).toBe(true);
});

test.for([NaN, Infinity])('a folder with a weight of %s is refused', (weight) => {
  const folder = folderOf(livelyAgent('bad').weights.fill(weight, -1), shapeOf(true));
  expect(() => loadModel(folder)).toThrow('not finite');
});

test('other shapes have no weight count', () => {
  for (const shape of [[], [16, 8], [16, 8, 4], [32, 8, 5], [16, 8, 5, 1]]) {
    expect(ppoAgent.weightCount(shape)).toBeUndefined();
  }
});

test('weights that overflow leave nothing behind for the next agent', () => {
  const agent = livelyAgent('after');
  const before = read(agent, 0n, 200);
  read({ hasImage: true, weights: agent.weights.map((weight) => weight * 1e38) }, 0n, 100);
  expect(read(agent, 0n, 200)).toEqual(before);
});

test.for([
  [0n, 'bbfa20664c5d459a4fe8dea2eb423abc'],
  [2n ** 40n + 7n, '3f7573d3e8826f1396be21538ba07ce5'],
  [2n ** 64n - 16n, '31aafdf7a4e169b9f17b77d6efd2bd24'],
])("ppo-v1's stream is known at offset %s", async ([offset, expected]) => {
  const generator = await createGenerator({ model: 'ppo-v1', seed: 42, offset });
  expect(generator.randomBytes(16).toString('hex')).toBe(expected);
});

// ppo-v1 moves so few bits that its bytes would hide a change in the kernel's rounding for megabytes.
test("every float that ppo-v1's episodes record is known", () => {
  const hash = createHash('sha256');
  for (const { records } of playEpisodes(shippedAgent(), key, 10)) hash.update(records);
  expect(hash.digest('hex')).toBe('4395d474fdc15792d10575946825eae8318ff0363b171cf6609aa282aab68a40');
});

test("ppo-v1's policy is within 1e-12 bits a byte of uniform, and the untrained one is not", () => {
  const untrained = { weights: initialWeights('0', true), hasImage: true };
  expect(divergenceOf(playEpisodes(shippedAgent(), key, 100))).toBeLessThan(1e-12);
  expect(divergenceOf(playEpisodes(untrained, key, 100))).toBeGreaterThan(1e-3);
});
