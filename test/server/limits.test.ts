import { once } from 'node:events';
import { connect as connectHttp2 } from 'node:http2';
import { connect as connectSocket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadModel } from '../../src/generator/model.ts';
import { createGenerator } from '../../src/index.ts';
import { Account } from '../../src/server/limits/account.ts';
import { Turns } from '../../src/server/limits/turns.ts';
import { makeCertificate } from '../support/certificates.ts';
import { constantModel } from '../support/model-folders.ts';
import { TOKEN } from '../support/servers.ts';
import {
  begun,
  connect,
  joined,
  metric,
  outcomeOf,
  PATIENCE,
  PROTOCOLS,
  serverForTest,
  untilMetric,
} from './clients.ts';

const OTHER_TOKEN = 'other-token-0123456789abcdef';
const tokens = [TOKEN, OTHER_TOKEN];
const certificate = makeCertificate();
const exhausted = (protocol) => ({
  code: 'RESOURCE_EXHAUSTED',
  status: protocol === 'http' ? 429 : 8,
  retryAfter: expect.stringMatching(/^[1-9]\d*$/),
});

function socketTo(url, options = {}) {
  const socket = connectSocket({ port: Number(new URL(url).port), host: '127.0.0.1', ...options }).on(
    'error',
    () => {},
  );
  onTestFinished(() => socket.destroy());
  return socket;
}

/** Unlike `once`, it does not mind a reset. */
const closed = (emitter) => new Promise((done) => emitter.once('close', done));

function grpcSession({ grpcUrl }, options) {
  const session = connectHttp2(grpcUrl.replace('grpc', 'http'), options).on('error', () => {});
  onTestFinished(() => session.destroy());
  const headers = {
    ':method': 'POST',
    ':path': '/neurand.v1.RandomService/GetBytes',
    'content-type': 'application/grpc',
  };
  return () => session.request(headers).on('error', () => {});
}

describe.each(PROTOCOLS)('over %s', (protocol) => {
  test('a token past its request quota is refused for a while, on both protocols, and other tokens are not', async () => {
    const server = await serverForTest({ tokens, requestQuota: 1 });
    const client = connect(protocol, server, { token: TOKEN });
    const other = connect(protocol === 'http' ? 'grpc' : 'http', server, { token: TOKEN });
    await other.models();
    const results = await Promise.allSettled(Array.from({ length: 40 }, () => client.bytes({ count: 1 })));
    expect(results.filter(({ reason }) => reason).length).toBeGreaterThan(20);
    expect(results.find(({ reason }) => reason).reason).toMatchObject(exhausted(protocol));
    await connect(protocol, server, { token: OTHER_TOKEN }).bytes({ count: 1 });
    expect(await client.isReady()).toBe(true);
    await vi.waitFor(() => client.bytes({ count: 1 }), PATIENCE);
  });

  test('a token past its byte quota is told how long to wait, whichever protocol spent it', async () => {
    const server = await serverForTest({ tokens, byteQuota: 1000 });
    await connect('http', server, { token: TOKEN }).bytes({ count: 500_000 });
    const client = connect(protocol, server, { token: TOKEN });
    for (const call of [() => client.bytes({ count: 1 }), () => joined(client.stream({ count: 1 }))]) {
      const refusal = await call().catch((thrown) => thrown);
      expect(refusal).toMatchObject(exhausted(protocol));
      expect(refusal.retryAfter / 500).toBeCloseTo(0.95, 1);
    }
    await connect(protocol, server, { token: OTHER_TOKEN }).bytes({ count: 1 });
  });

  test("streams are paced to the byte quota, whole, and leave room for their token's small requests", async () => {
    const client = connect(protocol, await serverForTest({ byteQuota: 200_000 }));
    const start = performance.now();
    let isStreaming = true;
    const streams = Promise.all(
      [1, 2, 3].map((seed) => joined(client.stream({ seed: String(seed), count: 100_001 }))),
    ).finally(() => {
      isStreaming = false;
    });
    while (isStreaming) await client.bytes({ count: 16 });
    // 1.5 seconds of quota, less the streams' half of the burst and the last chunk.
    expect(performance.now() - start).toBeGreaterThan(900);
    for (const [index, bytes] of (await streams).entries()) {
      expect(bytes.equals((await createGenerator({ seed: index + 1 })).randomBytes(100_001))).toBe(true);
    }
  });

  test('the cap on streams spares single replies, and a place is free again when its client leaves', async () => {
    const server = await serverForTest({ maxStreams: 2 });
    const client = connect(protocol, server);
    const [first] = await Promise.all([begun(client.stream()), begun(connect('http', server).stream())]);
    await expect(client.stream().next()).rejects.toMatchObject(exhausted(protocol));
    expect((await client.bytes({ count: 2 ** 20 })).data).toHaveLength(2 ** 20);
    await first.return();
    await vi.waitFor(() => joined(client.stream({ count: 1 })), PATIENCE);
  });

  test('a token that fills the cap on streams leaves another its equal share, and no more', async () => {
    const server = await serverForTest({ tokens, maxStreams: 4, byteQuota: 100_000 });
    for (const [token, share] of [
      [TOKEN, 4],
      [OTHER_TOKEN, 2],
    ]) {
      const client = connect(protocol, server, { token });
      for (let open = 0; open < share; open++) await begun(client.stream());
      await expect(client.stream().next()).rejects.toMatchObject({ message: expect.stringMatching(/4 streams/) });
    }
  });

  test('a reader that stalls is cut off, and never takes that for the end', async () => {
    const server = await serverForTest({ idleTimeoutMs: 1500 });
    const stalled = await begun(connect(protocol, server).stream({ count: 2 ** 30 }));
    await untilMetric(
      server,
      `neurand_requests_total{protocol="${protocol}",operation="StreamBytes",code="DEADLINE_EXCEEDED"}`,
      1,
    );
    expect(await metric(server, 'neurand_open_streams')).toBe(0);
    expect(await outcomeOf(stalled)).toBe('CUT');
  });

  test.each([
    ['in clear', {}],
    ['under TLS', certificate],
  ])('a connection that stays silent %s is closed', async (_kind, tls) => {
    const server = await serverForTest({ idleTimeoutMs: 200, ...tls });
    await closed(socketTo(server[`${protocol}Url`]).resume());
  });
});

test.each([
  ['headers', 'GET /v1/bytes?count=1 HTTP/1.1\r\nhost: localhost\r\nx-slow: '],
  ['body', 'POST /v1/bytes HTTP/1.1\r\nhost: localhost\r\ncontent-length: 30000\r\n\r\n'],
])('an HTTP request whose %s only trickle in is cut off', async (_part, opening) => {
  const server = await serverForTest({ idleTimeoutMs: 400 });
  const socket = socketTo(server.httpUrl).resume();
  socket.write(opening);
  const drip = setInterval(() => socket.write('a'), 50);
  await closed(socket).finally(() => clearInterval(drip));
  expect(server.log()).not.toContain('"error"');
});

test('so is a client that leaves its single replies unread', async () => {
  const server = await serverForTest({ idleTimeoutMs: 500 });
  socketTo(server.httpUrl).write('GET /v1/bytes?count=1048576 HTTP/1.1\r\nhost: localhost\r\n\r\n'.repeat(100));
  await untilMetric(server, 'neurand_requests_total{protocol="http",operation="GetBytes",code="DEADLINE_EXCEEDED"}', 1);
});

test('so is a gRPC request that never ends', async () => {
  const server = await serverForTest({ idleTimeoutMs: 1000 });
  grpcSession(server)().write(Buffer.of(0, 0, 0, 1, 0));
  await untilMetric(server, 'neurand_requests_total{protocol="grpc",operation="GetBytes",code="DEADLINE_EXCEEDED"}', 1);
});

test('a gRPC request that is malformed or too large is not counted as a success', async () => {
  const server = await serverForTest();
  const request = grpcSession(server);
  for (const body of [Buffer.of(0, 0, 0, 0, 1, 0xff), Buffer.of(0, 1, 0, 0, 0)]) request().end(body).resume();
  await untilMetric(server, 'neurand_requests_total{protocol="grpc",operation="GetBytes",code="INVALID_ARGUMENT"}', 2);
});

test('a gRPC client that never closes its half of a connection loses it all the same', async () => {
  const socket = socketTo((await serverForTest({ idleTimeoutMs: 200 })).grpcUrl, { allowHalfOpen: true }).resume();
  await once(socket, 'end');
  const drip = setInterval(() => socket.write('a'), 50);
  await closed(socket).finally(() => clearInterval(drip));
});

test('large replies that nobody reads are bounded, and small ones and other models are served meanwhile', async () => {
  const server = await serverForTest({}, [loadModel(), constantModel('other')]);
  const request = grpcSession(server, { settings: { initialWindowSize: 0 } });
  const ONE_MEBIBYTE = Buffer.of(0, 0, 0, 0, 4, 0x08, 0x80, 0x80, 0x40);
  const calls = Array.from({ length: 140 }, () => request().end(ONE_MEBIBYTE));
  await untilMetric(
    server,
    'neurand_requests_total{protocol="grpc",operation="GetBytes",code="RESOURCE_EXHAUSTED"}',
    12,
  );
  expect(await metric(server, 'neurand_held_reply_bytes')).toBe(2 ** 27);
  await connect('grpc', server).bytes({ count: 1024 });
  await connect('grpc', server).bytes({ count: 2 ** 20, model: 'other' });
  for (const call of calls) call.close(8);
  await untilMetric(server, 'neurand_held_reply_bytes', 0);
});

test('pipelined requests are answered in order, and cost nothing until their turn', async () => {
  const server = await serverForTest();
  const get = (path, more = '') => `GET /v1/${path} HTTP/1.1\r\nhost: localhost\r\n${more}\r\n`;
  const inOrder = socketTo(server.httpUrl);
  inOrder.write(get('stream?count=3&format=hex') + get('models') + get('nothing', 'connection: close\r\n'));
  expect(String(await buffer(inOrder))).toMatch(/\r\n\r\n[\da-f]{6}HTTP.*"models".*NOT_FOUND/s);

  const stalled = socketTo(server.httpUrl);
  stalled.write(get('stream').repeat(50));
  await untilMetric(server, 'neurand_open_streams', 1);
  stalled.destroy();
  await untilMetric(server, 'neurand_open_streams', 0);
});

test('whatever is asked and whenever, an account never gets more than its quota and one burst', () => {
  const clock = vi.spyOn(performance, 'now');
  onTestFinished(() => clock.mockRestore());
  const requests = fc.array(fc.record({ afterMs: fc.nat(700), byteCount: fc.nat(3000) }), { maxLength: 60 });
  fc.assert(
    fc.property(requests, (asked) => {
      const account = new Account({ requestQuota: 1, byteQuota: 1000 });
      let [now, given] = [0, 0];
      for (const { afterMs, byteCount } of asked) {
        now += afterMs;
        clock.mockReturnValue(now);
        try {
          account.checkBytes();
        } catch ({ retryAfterMs }) {
          now += retryAfterMs + 1;
          clock.mockReturnValue(now);
          account.checkBytes();
        }
        expect(given).toBeLessThanOrEqual(now + 1000);
        account.chargeReply(byteCount);
        given += byteCount;
      }
    }),
  );
});

test('owners take turns however many jobs each has, and the job of one that left never runs', async () => {
  const turns = new Turns();
  const [greedy, modest] = [{}, {}];
  const leaver = new AbortController();
  const ran = [];
  const take = (owner, name, signal = new AbortController().signal) =>
    turns.take(owner, signal, async () => ran.push(name));
  const jobs = [...'abcd'].map((name) => take(greedy, name));
  jobs.push(take(modest, 'X'), take(modest, 'Y'), take({}, 'left', leaver.signal));
  leaver.abort();
  await Promise.allSettled(jobs);
  expect(ran.join('')).toBe('abXcYd');
});
