// Any draw does what its caller plainly meant, or throws.
import { IncomingMessage } from 'node:http';
import { describe, expect, test } from 'vitest';
import { createClient } from '../../sdk/index.ts';
import * as neurand from '../../src/index.ts';
import { serverForFile } from '../support/servers.ts';

const { grpcUrl } = await serverForFile();
const rng = await neurand.createGenerator({ seed: 'arguments' });
const client = createClient({ url: grpcUrl });
const all = (results) => Promise.all([results].flat());
const refused = expect.objectContaining({ code: 'INVALID_ARGUMENT' });

describe.each([
  ['seeded', rng],
  ['unseeded', neurand],
  ['remote', client],
])('%s', (_kind, draws) => {
  test.each([
    (d) => Array.from({ length: 3 }, d.normal),
    (d) => [5, 6].map(d.normal),
    (d) => [0, 0].map(d.int),
    (d) => [[1], [2]].map(d.sample),
    (d) => d.random(10),
    (d) => d.random(1, 10),
    (d) => d.int(1, 7, 100),
    (d) => d.int(1, 7, { inclusive: true }),
    (d) => d.normal(0, 1, 100),
    (d) => d.normal({ mean: 5 }),
    (d) => Array.from({ length: 3 }, d.logNormal),
    (d) => [2, 3].map(d.gamma),
    (d) => d.exponential(2, 100),
    (d) => d.poisson(4, 100),
    (d) => d.binomial(0.5, 10),
    (d) => d.choice([1, 2], 2),
    (d) => d.choice([1, 2], [9, 1]),
    (d) => d.choice([1, 2], { replace: true }),
    (d) => d.choice([]),
    (d) => d.choice([1, 2], { weights: [1] }),
    (d) => d.choice([1, 2], { weights: [1, -1] }),
    (d) => d.choice([1, 2], { weights: [0, 0] }),
    (d) => d.choice([1, 2], { weights: ['1', '2'] }),
    (d) => d.sample([1, 2], 2, { weights: [1, 0] }),
    (d) => d.sample([1, 2], 2, { replace: 'false' }),
    (d) => d.bulk.random(new Float64Array(2), 1, 10),
    (d) => d.bulk.random(new Float32Array(2)),
    (d) => d.bulk.normal(new Int32Array(2)),
    (d) => d.bulk.normal([0, 0]),
    (d) => d.bulk.gamma(new Float64Array(0), -1),
    (d) => d.bulk.int(new Uint8Array(2), 257),
    (d) => d.bulk.int(new Uint32Array(2), -1, 1),
    (d) => d.bulk.poisson(new Uint8Array(2), 200),
    (d) => d.bulk.permutation(new Uint8Array(257)),
    (d) => d.uuid(7),
    (d) => d.uuid({ version: 7 }),
    (d) => d.randomBytes(32, () => {}),
    (d) => d.randomBytes(32, 'hex'),
    (d) => d.fill(new Uint8Array(8), 4),
    (d) => d.fill(new Uint8Array(8), 0, 4),
    (d) => d.shuffle([1, 2, 3], 1),
    (d) => d.shuffle({ length: -1 }),
    (d) => d.sample([1, 2], 1, true),
    (d) => d.sample([1, 2], 1, [9, 1]),
    (d) => d.sample([1, 2], 1, { weight: [9, 1] }),
  ])('%s is refused', async (misuse) => {
    await expect((async () => all(misuse(draws)))()).rejects.toEqual(refused);
  });

  test('a draw without parameters works as a callback', async () => {
    expect(new Set(await all(Array.from({ length: 9 }, draws.random))).size).toBe(9);
    expect(new Set(await all([1, 1, 1].map(draws.uuid))).size).toBe(3);
    expect(Math.abs(await draws.normal(undefined, 1e-9))).toBeLessThan(1e-8);
  });

  test('memory that is gone is refused', async () => {
    const target = new Uint8Array(8);
    structuredClone(target, { transfer: [target.buffer] });
    const shrunk = new Uint8Array(new ArrayBuffer(8, { maxByteLength: 8 }), 0, 8);
    shrunk.buffer.resize(4);
    for (const view of [target, shrunk]) await expect((async () => draws.fill(view))()).rejects.toEqual(refused);
  });
});

test('embedded draws map over their one argument, and ignore what a framework passes', () => {
  expect([4, 2].map(rng.randomBytes).map(({ length }) => length)).toEqual([4, 2]);
  expect([[1], [2]].map(rng.shuffle)).toEqual([[1], [2]]);
  expect(['a'].map(rng.spawn)[0].random()).toBe(rng.spawn('a').random());
  expect(() => rng.spawn('worker', 3)).toThrow(refused);
  expect(neurand.uuid(new IncomingMessage(), {})).toHaveLength(36);
  expect(() => neurand.randomBytes(8, { seed: 1 })).toThrow(refused);
});

test("a remote draw's options come last, however many parameters are left out", async () => {
  expect(await client.normal({ seed: 'arguments' })).toBe(
    (await neurand.createGenerator({ seed: 'arguments' })).normal(),
  );
});
