import { describe, expect, test, vi } from 'vitest';
import { shapeOf } from '../../src/generator/architectures/ppo-agent/layout.ts';
import { ppoAgent } from '../../src/generator/architectures/ppo-agent.ts';
import { loadModel, toModel } from '../../src/generator/model.ts';
import { createSeededReader } from '../../src/generator/readers.ts';
import { LazyWorker } from '../../src/server/lazy-worker.ts';
import { TOKEN } from '../support/servers.ts';
import { looksUniform } from '../support/uniformity.ts';
import { begun, connect, joined, metric, PATIENCE, PROTOCOLS, serverForTest, toArray, untilMetric } from './clients.ts';

/** A slow model that the guard does not see, whose network fails if it runs on the server's thread. */
function offThread(name, architecture, shape, weights) {
  const manifest = { name, architecture, shape, weightsSha256: '1'.repeat(64) };
  const model = toModel({ folder: '', manifest, weights });
  return { real: model, served: { ...model, isStandIn: true, network: () => expect.unreachable() } };
}

const shape = shapeOf(true);
const agent = offThread(
  'agent',
  'ppo-agent',
  shape,
  Float32Array.from({ length: ppoAgent.weightCount(shape) }, (_, index) => Math.sin(index) / 8),
);
const dead = offThread('dead', 'paper-gan', [2, 30, 30, 30, 30, 8], new Float32Array(3128));
const models = [loadModel(), agent.served, dead.served];

describe.each(PROTOCOLS)('over %s', (protocol) => {
  test('seeded bytes are the bare network, and unseeded ones are mixed', async () => {
    const client = connect(protocol, await serverForTest({}, models));
    const [offset, count] = [2n ** 63n + 7n, 7001];
    const expected = createSeededReader(agent.real.network, { seed: Buffer.from('a'), offset }).randomBytes(count);
    const fields = { model: 'agent', seed: 'a', offset: String(offset), count };
    expect((await client.bytes(fields)).data).toEqual(expected);
    expect(await joined(client.stream(fields))).toEqual(expected);
    expect((await client.bytes({ model: 'agent', count: 0 })).data).toHaveLength(0);

    const zeros = { model: 'dead', count: 100_000 };
    expect((await client.bytes({ ...zeros, seed: 'a' })).data.some(Boolean)).toBe(false);
    expect(looksUniform((await client.bytes(zeros)).data)).toBe(true);
    expect(looksUniform(await joined(client.stream(zeros)))).toBe(true);
  });

  test('a small request overtakes long ones, whose work stops when their clients leave', async () => {
    const server = await serverForTest({}, models);
    const client = connect(protocol, server);
    const streams = await Promise.all([1, 2, 3].map(() => begun(client.stream({ model: 'agent' }))));
    for (const model of ['agent', 'gan-v1']) expect((await client.bytes({ model, count: 32 })).data).toHaveLength(32);
    await Promise.all(streams.map((stream) => stream.return()));
    await untilMetric(server, 'neurand_open_streams', 0);
    const made = await metric(server, 'neurand_bytes_total{model="agent"}');
    await client.bytes({ model: 'agent', count: 10_000 });
    expect(await metric(server, 'neurand_bytes_total{model="agent"}')).toBe(made + 10_000);
  });
});

test('a stream comes in small chunks, and a token with many streams gets no more than a token with one', async () => {
  const tokens = [TOKEN, `${TOKEN}-2`];
  const server = await serverForTest({ tokens }, models);
  const [many, one] = tokens.map((token) => connect('grpc', server, { token }));
  const made = () => metric(server, 'neurand_bytes_total{model="agent"}', TOKEN);
  const streams = await Promise.all(Array.from({ length: 8 }, () => begun(many.stream({ model: 'agent' }))));
  const before = await made();
  const pieces = await toArray(one.stream({ model: 'agent', count: 64_000 }));
  // Twice with equal shares, and nine times if streams took turns.
  expect((await made()) - before).toBeLessThan(5 * 64_000);
  expect(Math.max(...pieces.map(({ data }) => data.length))).toBeLessThan(4096);
  await Promise.all(streams.map((stream) => stream.return()));
});

test('a large reply is given up between two turns when its client leaves', async () => {
  const server = await serverForTest({}, models);
  const leaver = new AbortController();
  const turns = vi.spyOn(LazyWorker.prototype, 'run');
  const asked = fetch(`${server.httpUrl}/v1/bytes?model=agent&count=1048576`, { signal: leaver.signal }).catch(
    () => {},
  );
  await vi.waitUntil(() => turns.mock.calls.length > 0, PATIENCE);
  leaver.abort();
  await asked;
  await untilMetric(server, 'neurand_held_reply_bytes', 0);
  turns.mockClear();
  await connect('http', server).bytes({ model: 'agent', count: 9600 });
  expect(turns).toHaveBeenCalledTimes(3);
});
