// Against a process of its own, so that its memory and its event loop are the server's alone.
import { describe, expect, test, vi } from 'vitest';
import { serveProcess } from '../support/servers.ts';
import { begun, connect, metric, outcomeOf, PATIENCE, PROTOCOLS, untilMetric } from './clients.ts';

const SERVED = 'neurand_bytes_total{model="gan-v1"}';
const times = (count, make) => Promise.all(Array.from({ length: count }, make));

async function untilStill(server) {
  let earlier = -1;
  await vi.waitUntil(
    async () => {
      const [before, now] = [earlier, await metric(server, SERVED)];
      earlier = now;
      return now === before;
    },
    { ...PATIENCE, interval: 300 },
  );
}

describe.each(PROTOCOLS)('over %s', (protocol) => {
  test('200 stalled readers hold the server under 400 MB', async () => {
    const server = await serveProcess(['--model', 'gan-v1']);
    const client = connect(protocol, server);
    const readers = await times(200, () => begun(client.stream()));
    await untilStill(server);
    expect(await metric(server, 'neurand_open_streams')).toBe(200);
    expect(await metric(server, 'process_resident_memory_bytes')).toBeLessThan(400e6);
    expect((await client.bytes({ count: 32 })).data).toHaveLength(32);
    await Promise.all(readers.map((reader) => reader.return()));
  });

  test('1,000 abandoned streams leave nothing behind', async () => {
    // The quota keeps the test from paying for bytes that nobody reads.
    const server = await serveProcess(['--model', 'gan-v1', '--byte-quota', '10MB']);
    const resources = () => metric(server, 'nodejs_active_resources_total');
    await resources();
    const atStart = await resources();
    for (let batch = 0; batch < 10; batch++) {
      const client = connect(protocol, server);
      await times(100, async () => (await begun(client.stream())).return());
    }
    await untilMetric(
      server,
      `neurand_requests_total{protocol="${protocol}",operation="StreamBytes",code="CANCELLED"}`,
      1000,
    );
    expect(await metric(server, 'neurand_open_streams')).toBe(0);
    // Sockets and timers. The ten gRPC connections are still open.
    await vi.waitFor(async () => expect(await resources()).toBeLessThan(atStart + 40), PATIENCE);
    await untilStill(server);
    expect(server.log()).not.toMatch(/"error"|Warning/);
  });

  test('a small request waits for a few chunks of a greedy stream, and not for the stream', async () => {
    const server = await serveProcess(['--model', 'gan-v1']);
    const greedy = await begun(connect(protocol, server).stream());
    let streamed = 0;
    const reading = outcomeOf(greedy, ({ data }) => (streamed += data.length));
    const client = connect(protocol, server);
    const waits = [];
    for (let request = 0; request < 21; request++) {
      const before = streamed;
      await client.bytes({ count: 1024 });
      waits.push(streamed - before);
    }
    await greedy.return();
    await reading;
    expect(streamed).toBeGreaterThan(0);
    // In bytes that overtook it, which a loaded machine does not inflate as it does time.
    expect(waits.sort((left, right) => left - right)[10]).toBeLessThan(32 * 2 ** 20);
  });
});
