import { once } from 'node:events';
import { describe, expect, test, vi } from 'vitest';
import { createGenerator } from '../../src/index.ts';
import { serveProcess } from '../support/servers.ts';
import { begun, connect, joined, outcomeOf, PATIENCE, PROTOCOLS, serverForTest } from './clients.ts';

describe.each(PROTOCOLS)('over %s', (protocol) => {
  const endedEarly = protocol === 'http' ? 'CUT' : 'UNAVAILABLE';

  test('on SIGTERM, a counted stream finishes, an endless one ends where it can be resumed, and the exit is 0', async () => {
    const server = await serveProcess(['--model', 'gan-v1', '--drain-timeout', '100']);
    const client = connect(protocol, server);
    const count = 2 ** 25;
    const counted = client.stream({ seed: '1', count });
    const head = (await counted.next()).value.data;
    const endless = client.stream({ seed: '2' });
    const pieces = [(await endless.next()).value.data];
    const exited = once(server.child, 'close');
    server.child.kill('SIGTERM');
    await vi.waitUntil(() => server.log().includes('draining'), PATIENCE);
    server.child.kill('SIGTERM');

    expect([endedEarly, 'CUT']).toContain(await outcomeOf(endless, ({ data }) => pieces.push(data)));
    const received = Buffer.concat(pieces);
    expect(received.equals((await createGenerator({ seed: 2 })).randomBytes(received.length))).toBe(true);
    const whole = Buffer.concat([head, await joined(counted)]);
    expect(whole.equals((await createGenerator({ seed: 1 })).randomBytes(count))).toBe(true);
    expect(await exited).toEqual([0, null]);
    const events = server
      .log()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(events.filter(({ part }) => !part).map(({ msg }) => msg)).toEqual(['serving', 'draining', 'stopped']);
  });

  test('readiness goes off first, while everything is still served', async () => {
    const server = await serverForTest({ drainDelayMs: 600_000 });
    const client = connect(protocol, server);
    server.drain();
    expect(await client.isReady()).toBe(false);
    expect((await client.bytes({ count: 8 })).data).toHaveLength(8);
    await (await begun(client.stream())).return();
  });

  test('neither a huge stream nor a stalled reader holds a drain past its timeout', async () => {
    const server = await serverForTest({ drainTimeoutMs: 200, byteQuota: 10_000_000 });
    const client = connect(protocol, server);
    const [huge, stalled] = await Promise.all([1, 2].map(() => begun(client.stream({ count: 2 ** 50 }))));
    const [outcome] = await Promise.all([outcomeOf(huge), server.drain()]);
    expect(outcome).toBe(endedEarly);
    expect(await outcomeOf(stalled)).not.toBe('OK');
    await expect(connect(protocol, server).bytes({ count: 1 })).rejects.toThrow();
  });
});

test('a health watch hears of a drain, and is ended', async () => {
  const server = await serverForTest();
  const watch = await begun(connect('grpc', server).watchReadiness());
  const [outcome] = await Promise.all([outcomeOf(watch), server.drain()]);
  expect(outcome).toBe('UNAVAILABLE');
});
